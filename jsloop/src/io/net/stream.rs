//! One connection.

use std::fmt;
use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, ToSocketAddrs};
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_io::{AsyncRead, AsyncWrite};

use super::reactor::Direction;
use super::socket::{Socket, failed, no_address};
use crate::position::Caller;

/// A TCP connection. Both it and `&TcpStream` are `AsyncRead` and `AsyncWrite`, so one async
/// function can read while another writes. `close` shuts down the writing half.
pub struct TcpStream(Socket<mio::net::TcpStream>);

impl TcpStream {
    pub(super) fn new(stream: mio::net::TcpStream, at: Caller) -> TcpStream {
        TcpStream(Socket::new(stream, at))
    }

    /// Connects to the first of the addresses that answers.
    ///
    /// Looking up a host name blocks the loop. Give an IP address, or look the name up in
    /// [`spawn_blocking`](crate::spawn_blocking).
    #[track_caller]
    pub fn connect(address: impl ToSocketAddrs) -> impl Future<Output = io::Result<TcpStream>> {
        let at = Location::caller();
        async move {
            let mut last_error = no_address();
            for address in address.to_socket_addrs()? {
                match TcpStream::connect_to(address, at).await {
                    Ok(stream) => return Ok(stream),
                    Err(cause) => last_error = failed(format_args!("connect to {address}"), cause),
                }
            }
            Err(last_error)
        }
    }

    async fn connect_to(address: SocketAddr, at: Caller) -> io::Result<TcpStream> {
        let stream = TcpStream::new(mio::net::TcpStream::connect(address)?, at);
        let mut has_waited = false;
        let mut is_connected = |stream: &mio::net::TcpStream| {
            // mio asks for a wait until the socket is writable. Before that, Windows gives the
            // peer's address for a connection that may yet be refused.
            if !std::mem::replace(&mut has_waited, true) {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            match (stream.take_error()?, stream.peer_addr()) {
                (Some(error), _) => Err(error),
                (None, Err(error)) if error.kind() == io::ErrorKind::NotConnected => {
                    Err(io::ErrorKind::WouldBlock.into())
                }
                (None, peer) => peer,
            }
        };
        poll_fn(|context| stream.0.attempt(Direction::Write, context, &mut is_connected)).await?;
        Ok(stream)
    }

    /// This end's address.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.get().local_addr()
    }

    /// The other end's address.
    pub fn peer_addr(&self) -> io::Result<SocketAddr> {
        self.0.get().peer_addr()
    }

    /// Sends small writes at once instead of gathering them.
    pub fn set_nodelay(&self, nodelay: bool) -> io::Result<()> {
        self.0.get().set_nodelay(nodelay)
    }

    /// Closes one half of the connection, or both.
    pub fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.0.get().shutdown(how)
    }
}

macro_rules! read_and_write {
    ($($stream:ty),*) => {$(
        impl AsyncRead for $stream {
            fn poll_read(
                self: Pin<&mut Self>,
                context: &mut Context<'_>,
                buffer: &mut [u8],
            ) -> Poll<io::Result<usize>> {
                let read = self.0.attempt(Direction::Read, context, |mut from| from.read(buffer));
                let read = ready!(read)?;
                if 0 < read && read < buffer.len() {
                    self.0.read_was_short();
                }
                Poll::Ready(Ok(read))
            }
        }

        impl AsyncWrite for $stream {
            fn poll_write(
                self: Pin<&mut Self>,
                context: &mut Context<'_>,
                bytes: &[u8],
            ) -> Poll<io::Result<usize>> {
                self.0.attempt(Direction::Write, context, |mut to| to.write(bytes))
            }

            fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
                Poll::Ready(Ok(()))
            }

            fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
                Poll::Ready(self.shutdown(Shutdown::Write))
            }
        }
    )*};
}
read_and_write!(TcpStream, &TcpStream);

impl fmt::Debug for TcpStream {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.get().fmt(out)
    }
}
