//! A chat server: each line that one client sends goes to all the others.

use std::io;
use std::net::SocketAddr;

use futures::io::{BufReader, Lines, ReadHalf, WriteHalf};
use futures::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, StreamExt, select};
use jsloop::events::EventTarget;
use jsloop::net::{TcpListener, TcpStream};
use jsloop::{Task, timeout};

type Room = EventTarget<(SocketAddr, String)>;

async fn serve(listener: TcpListener) -> io::Result<()> {
    let room = Room::with_values();
    loop {
        let (socket, peer) = listener.accept().await?;
        Task::spawn(attend(socket, peer, room.clone()));
    }
}

async fn attend(socket: TcpStream, peer: SocketAddr, room: Room) -> io::Result<()> {
    let (reader, mut writer) = socket.split();
    let (mut lines, mut messages) = (BufReader::new(reader).lines().fuse(), room.stream("message"));
    writer.write_all(b"welcome\n").await?;
    loop {
        select! {
            line = lines.next() => match line {
                Some(line) => room.dispatch_event_with("message", (peer, line?)),
                None => break,
            },
            (from, text) = messages.select_next_some() => if from != peer {
                writer.write_all(format!("{text}\n").as_bytes()).await?;
            },
        }
    }
    room.dispatch_event_with("message", (peer, "somebody left".into()));
    Ok(())
}

struct Client(Lines<BufReader<ReadHalf<TcpStream>>>, WriteHalf<TcpStream>);

impl Client {
    async fn join(server: SocketAddr) -> anyhow::Result<Client> {
        let (reader, writer) = TcpStream::connect(server).await?.split();
        let mut client = Client(BufReader::new(reader).lines(), writer);
        assert_eq!(client.hear().await?, "welcome");
        Ok(client)
    }

    async fn hear(&mut self) -> anyhow::Result<String> {
        let line = timeout(60_000, self.0.next()).await.map_err(jsloop::Error::into_std)?;
        Ok(line.unwrap()?)
    }
}

#[jsloop::test]
async fn a_line_reaches_everybody_else_and_the_server_can_be_stopped() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    let server = Task::spawn(serve(listener));

    let [a, b, c] = [(); 3].map(|()| Task::spawn(Client::join(address)));
    let (mut a, mut b, mut c) = futures::try_join!(a, b, c)?;
    a.1.write_all(b"hello\n").await?;
    assert_eq!([b.hear().await?, c.hear().await?], ["hello"; 2]);
    drop(b);
    assert_eq!([a.hear().await?, c.hear().await?], ["somebody left"; 2]);

    // Without this, the listener would keep the loop alive for ever.
    server.abort();
    Ok(())
}
