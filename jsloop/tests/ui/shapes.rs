use std::fs::File;

use jsloop::prelude::*;

struct Connection;

#[derive(Clone)]
struct Refused;

#[jsloop::async_fn]
async fn connect() -> Result<Connection, Error> {
    Ok(Connection)
}

fn main() {
    spawn(async { Ok(Connection) });
    spawn(async { vec![Connection] });
    spawn(async { Err::<u8, _>(Refused) });
    jsloop::spawn_blocking(|| File::open("notes.txt"));
    set_timeout(|| Err::<(), _>(Refused), 1);
}
