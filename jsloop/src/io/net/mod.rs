//! TCP on the loop's own thread.
//!
//! A socket that has nothing to give does not block. Its future leaves a waker, and the poll phase
//! wakes it when the operating system says so. A socket keeps the loop alive only while some async
//! function waits for it.
//!
//! ```
//! use futures::{AsyncReadExt, AsyncWriteExt};
//! use jsloop::net::{TcpListener, TcpStream};
//!
//! let heard = jsloop::block_on(async {
//!     let listener = TcpListener::bind("127.0.0.1:0")?;
//!     let mut client = TcpStream::connect(listener.local_addr()?).await?;
//!     let (mut server, _) = listener.accept().await?;
//!     client.write_all(b"hello").await?;
//!     client.close().await?;
//!     let mut heard = String::new();
//!     server.read_to_string(&mut heard).await?;
//!     Ok::<_, std::io::Error>(heard)
//! });
//! assert_eq!(heard.unwrap().unwrap(), "hello");
//! ```

mod listener;
mod reactor;
mod socket;
mod stream;

pub use listener::TcpListener;
pub use stream::TcpStream;
