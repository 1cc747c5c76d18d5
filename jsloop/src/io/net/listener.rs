//! Accepting connections.

use std::cell::Cell;
use std::fmt;
use std::future::poll_fn;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::panic::Location;

use socket2::{Domain, Type};

use super::reactor::Direction;
use super::socket::{Socket, failed, no_address};
use super::stream::TcpStream;
use crate::time::sleep;

/// The system caps it. The standard library's 128 would turn a burst of clients away.
const BACKLOG: i32 = i32::MAX;
/// How long an accept waits when the one before it failed.
const RETRY_MS: u32 = 10;

/// A TCP server socket.
pub struct TcpListener {
    socket: Socket<mio::net::TcpListener>,
    has_just_failed: Cell<bool>,
}

impl TcpListener {
    /// Listens on the first of the addresses that works. Port 0 picks a free port.
    #[track_caller]
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<TcpListener> {
        let mut last_error = no_address();
        for address in address.to_socket_addrs()? {
            match listen(address) {
                Ok(listener) => {
                    let socket = Socket::listener(listener, Location::caller());
                    return Ok(TcpListener { socket, has_just_failed: Cell::new(false) });
                }
                Err(cause) => last_error = failed(format_args!("listen on {address}"), cause),
            }
        }
        Err(last_error)
    }

    /// The address that it listens on.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.get().local_addr()
    }

    /// The next connection, and who it is from.
    ///
    /// # Errors
    /// The system's own error, as when file descriptors have run out. The listener still works. The
    /// next call waits 10 ms first, so a loop that logs the error and goes on does not spin.
    #[track_caller]
    pub fn accept(&self) -> impl Future<Output = io::Result<(TcpStream, SocketAddr)>> {
        let at = Location::caller();
        async move {
            if self.has_just_failed.get() {
                let _ = sleep(RETRY_MS).await;
            }
            let accept = mio::net::TcpListener::accept;
            let accepted =
                poll_fn(|context| self.socket.attempt(Direction::Read, context, accept)).await;
            self.has_just_failed.set(accepted.is_err());
            accepted.map(|(stream, peer)| (TcpStream::new(stream, at), peer))
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<mio::net::TcpListener> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this lets a server restart at once. On Windows it would let it steal a port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(mio::net::TcpListener::from_std(socket.into()))
}

impl fmt::Debug for TcpListener {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.socket.get().fmt(out)
    }
}
