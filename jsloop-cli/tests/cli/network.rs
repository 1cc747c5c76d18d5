//! `fetch` against a server of the test's own, on loopback.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpListener;

use crate::program::run;

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/echo", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn a_request_reaches_the_server_and_its_answer_comes_back() {
    let (listener, url) = listen();
    let server = std::thread::spawn(move || {
        let mut stream = BufReader::new(listener.accept().unwrap().0);
        let lines = stream.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let mut body = [0; 4];
        stream.read_exact(&mut body).unwrap();
        let answer = "HTTP/1.1 201 Created\r\ncontent-length: 8\r\nx-answer: yes\r\n\r\n{\"id\":7}";
        stream.get_mut().write_all(answer.as_bytes()).unwrap();
        (head, body)
    });
    let source = format!(
        "const r = await fetch('{url}', {{ method: 'post', body: 'ping', headers: {{ 'x-ask': '1' }} }});
        console.log(r.status, r.headers.get('X-Answer'), await r.json());"
    );
    run(&[], &source).prints("201 yes { id: 7 }\n").exits(0);
    let (head, body) = server.join().unwrap();
    assert_eq!((head[0].as_str(), &body), ("POST /echo HTTP/1.1", b"ping"));
    assert!(head.contains(&"x-ask: 1".to_owned()), "{head:?}");
}

#[test]
fn the_sandbox_never_connects() {
    let (listener, url) = listen();
    run(&["--sandbox"], &format!("await fetch('{url}')")).exits(1).says("no route matches");
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
