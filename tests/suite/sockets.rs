//! `net`, on real loopback sockets.

use std::io::{self, ErrorKind, Read, Write};
use std::thread;

use futures::future::{self, Either, try_join_all};
use futures::{AsyncReadExt, AsyncWriteExt, join};
use jsloop::net::{TcpListener, TcpStream};
use jsloop::prelude::*;

use crate::support::{assert_mentions, peers, printed};

/// The two ends of one connection.
async fn pair() -> io::Result<(TcpStream, TcpStream)> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let (client, accepted) = join!(TcpStream::connect(listener.local_addr()?), listener.accept());
    Ok((client?, accepted?.0))
}

async fn rest_of(mut stream: impl AsyncReadExt + Unpin) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

#[jsloop::async_fn]
async fn echo(stream: TcpStream) -> Result<(), Error> {
    let (reader, mut writer) = stream.split();
    futures::io::copy(reader, &mut writer).await?;
    Ok(writer.close().await?)
}

#[jsloop::test]
async fn closing_one_direction_leaves_the_other_open() -> io::Result<()> {
    let (mut client, mut server) = pair().await?;
    client.write_all(b"question").await?;
    client.close().await?;
    assert_eq!(rest_of(&mut server).await?, b"question");
    server.write_all(b"answer").await?;
    drop(server);
    assert_eq!(rest_of(client).await?, b"answer");
    Ok(())
}

#[jsloop::test]
async fn more_than_the_buffers_hold_flows_both_ways_between_two_tasks() -> Result<(), Error> {
    let (client, server) = pair().await?;
    echo(server);
    let sent: Vec<u8> = (0..251).collect::<Vec<_>>().repeat(64 << 10);
    let (reader, mut writer) = client.split();
    let received = spawn(async { Ok(rest_of(reader).await?) });
    writer.write_all(&sent).await?;
    writer.close().await?;
    assert!(received.await? == sent);
    Ok(())
}

#[jsloop::test]
async fn each_of_many_clients_hears_its_own_echo() -> io::Result<()> {
    const CLIENTS: u8 = 100;
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    spawn(async move {
        for _ in 0..CLIENTS {
            echo(listener.accept().await?.0);
        }
        Ok(())
    });
    let call = async |n| {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(&[n]).await?;
        stream.close().await?;
        rest_of(stream).await
    };
    let echoes = try_join_all((0..CLIENTS).map(call)).await?;
    assert_eq!(echoes.concat(), (0..CLIENTS).collect::<Vec<_>>());
    Ok(())
}

#[jsloop::test]
async fn accept_gives_the_peers_address() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let client = std::net::TcpStream::connect(listener.local_addr()?)?;
    assert_eq!(listener.accept().await?.1, client.local_addr()?);
    Ok(())
}

#[jsloop::test]
async fn two_tasks_may_accept_on_one_listener() -> Result<(), Error> {
    let listener = std::rc::Rc::new(TcpListener::bind("127.0.0.1:0")?);
    let address = listener.local_addr()?;
    let accepted = [listener.clone(), listener]
        .map(|listener| spawn(async move { Ok(listener.accept().await?.1) }));
    let _clients = [TcpStream::connect(address).await?, TcpStream::connect(address).await?];
    let peers = Promise::all(accepted).await?;
    assert_ne!(peers[0], peers[1]);
    Ok(())
}

#[jsloop::test]
async fn errors_name_the_address_and_keep_their_kind() -> io::Result<()> {
    let (address, _reserved) = peers::refusing();
    let refused = TcpStream::connect(address).await.map(drop).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::ConnectionRefused);
    assert_mentions(refused, &[&address.to_string()]);

    let listener = TcpListener::bind("127.0.0.1:0")?;
    let taken = TcpListener::bind(listener.local_addr()?).map(drop).unwrap_err();
    assert_eq!(taken.kind(), ErrorKind::AddrInUse);
    assert_mentions(taken, &[&listener.local_addr()?.to_string()]);
    Ok(())
}

#[jsloop::test]
async fn a_reset_fails_the_read_and_then_the_write() -> io::Result<()> {
    let address = peers::tcp(1, |mut stream| {
        stream.read_exact(&mut [0]).unwrap();
        peers::reset(stream);
    });
    let mut stream = TcpStream::connect(address).await?;
    stream.write_all(b"?").await?;
    assert_eq!(rest_of(&mut stream).await.unwrap_err().kind(), ErrorKind::ConnectionReset);
    assert!(stream.write_all(b"?").await.is_err());
    Ok(())
}

#[jsloop::test]
async fn a_read_can_be_timed_out_and_tried_again() -> io::Result<()> {
    let (mut client, mut server) = pair().await?;
    let mut byte = [0];
    assert!(matches!(future::select(client.read(&mut byte), sleep(10)).await, Either::Right(_)));
    server.write_all(b"!").await?;
    client.read_exact(&mut byte).await?;
    assert_eq!(&byte, b"!");
    Ok(())
}

#[test]
fn a_waiting_read_keeps_the_loop_alive_and_resumes_in_the_poll_phase() {
    let address = peers::tcp(1, |mut stream| {
        stream.read_exact(&mut [0]).unwrap();
        thread::sleep(std::time::Duration::from_millis(20));
        stream.write_all(b"late").unwrap();
    });
    let stdout = printed(|| {
        spawn(async move {
            let mut stream = TcpStream::connect(address).await?;
            stream.write_all(b"?").await?;
            log!("{}", String::from_utf8(rest_of(stream).await?)?);
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
            block_for(5);
            Ok(())
        })
    });
    assert_eq!(stdout, "late\nimmediate\ntimer\n");
}

#[jsloop::test(clock = "real")]
async fn a_peer_that_never_stops_sending_starves_no_timer() -> Result<(), Error> {
    let address = peers::tcp(1, |mut stream| _ = io::copy(&mut io::repeat(0), &mut stream));
    let mut stream = TcpStream::connect(address).await?;
    stream.read_exact(&mut [0]).await?;
    // A byte at a time, so that the socket is always ready.
    let read_for_ever = Box::pin(async move { while stream.read_exact(&mut [0]).await.is_ok() {} });
    assert!(matches!(future::select(read_for_ever, sleep(5)).await, Either::Right(_)));
    Ok(())
}

#[test]
fn dropping_the_loop_closes_its_sockets() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let hold_open = async {
        let stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        spawn(async { Ok(rest_of(stream).await?) });
    };
    jsloop::block_on(hold_open).unwrap();
    assert_eq!(listener.accept().unwrap().0.read(&mut [0]).unwrap(), 0);
}
