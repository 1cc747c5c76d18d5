//! The far end of a connection: loopback servers on plain threads, some of which behave badly.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, Type};

/// Serves `connections` connections, each on a thread of its own.
pub fn tcp(connections: usize, serve: impl Fn(TcpStream) + Send + Sync + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, serve) = (listener.local_addr().unwrap(), Arc::new(serve));
    thread::spawn(move || {
        for stream in listener.incoming().take(connections) {
            let serve = Arc::clone(&serve);
            thread::spawn(move || serve(stream.unwrap()));
        }
    });
    address
}

/// Reads one request from each connection and hands it over, head and body. Returns a URL.
pub fn http(
    connections: usize,
    answer: impl Fn(&str, TcpStream) + Send + Sync + 'static,
) -> String {
    let address = tcp(connections, move |stream| answer(&read_request(&stream), stream));
    format!("http://{address}/path")
}

fn read_request(stream: &TcpStream) -> String {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request).unwrap() > 0 {}
    let length = (request.to_lowercase().lines())
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
    request
}

pub fn respond(mut stream: TcpStream, status: &str, body: &str) {
    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}", body.len());
    // A client that has refused the body may be gone.
    _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
}

/// Says nothing more until the client hangs up.
pub fn stall(mut stream: TcpStream) {
    _ = io::copy(&mut stream, &mut io::sink());
}

/// Hangs up with RST in place of FIN.
pub fn reset(stream: TcpStream) {
    SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
}

/// A port where nobody listens. The socket keeps anybody else from taking it.
pub fn refusing() -> (SocketAddr, Socket) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    (socket.local_addr().unwrap().as_socket().unwrap(), socket)
}
