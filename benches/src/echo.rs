//! Echo servers that print their port, and the one client that loads them all.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Instant;

const MESSAGE: [u8; 64] = [b'x'; 64];
const BUFFER: usize = 1024;

pub fn serve_on_jsloop() -> io::Result<()> {
    use futures::{AsyncReadExt, AsyncWriteExt};

    let listener = jsloop::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    println!("{}", listener.local_addr()?.port());
    let serve = async {
        loop {
            let (mut stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            jsloop::spawn(async move {
                let mut buffer = [0; BUFFER];
                while let Ok(read @ 1..) = stream.read(&mut buffer).await
                    && stream.write_all(&buffer[..read]).await.is_ok()
                {}
            });
        }
    };
    jsloop::block_on(serve).map_err(io::Error::other)?
}

pub fn serve_on_tokio() -> io::Result<()> {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
        let socket = tokio::net::TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let listener = socket.listen(65535)?;
        println!("{}", listener.local_addr()?.port());
        loop {
            let (mut stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            tokio::spawn(async move {
                let mut buffer = [0; BUFFER];
                while let Ok(read @ 1..) = stream.read(&mut buffer).await
                    && stream.write_all(&buffer[..read]).await.is_ok()
                {}
            });
        }
    })
}

/// Nanoseconds per round trip, the best of five after a warm-up, with one message in flight on
/// every connection.
pub fn load(port: u16, connections: u64, round_trips: u64) -> io::Result<f64> {
    let connect = |_| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        stream.set_nodelay(true)?;
        stream.write_all(&MESSAGE)?;
        Ok(stream)
    };
    let streams = (0..connections).map(connect).collect::<io::Result<Vec<_>>>()?;
    let mut best = f64::INFINITY;
    for round in 0..=5 {
        let start = Instant::now();
        for mut stream in streams.iter().cycle().take(round_trips as usize) {
            let mut reply = [0; MESSAGE.len()];
            stream.read_exact(&mut reply)?;
            assert_eq!(reply, MESSAGE, "wrong result");
            stream.write_all(&MESSAGE)?;
        }
        if round > 0 {
            best = best.min(start.elapsed().as_nanos() as f64);
        }
    }
    Ok(best / round_trips as f64)
}
