//! `fetch` against a server of the test's own, on loopback.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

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

/// Reads a request's head from each connection, and answers it on a thread of its own.
fn serve(connections: usize, answer: impl Fn(TcpStream) + Send + Sync + 'static) -> String {
    let ((listener, url), answer) = (listen(), Arc::new(answer));
    std::thread::spawn(move || {
        for stream in listener.incoming().take(connections).map(Result::unwrap) {
            let answer = Arc::clone(&answer);
            std::thread::spawn(move || {
                BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
                answer(stream);
            });
        }
    });
    url
}

#[test]
fn it_settles_on_the_head_and_an_abort_ends_the_body() {
    let url = serve(1, |mut stream| {
        stream.write_all(b"HTTP/1.1 200 So Far\r\ncontent-length: 9\r\n\r\nhalf").unwrap();
        _ = stream.read(&mut [0]);
    });
    let source = format!(
        "const controller = new AbortController();
        const response = await fetch('{url}', {{ signal: controller.signal }});
        setTimeout(() => controller.abort(), 5);
        console.log(response.statusText, await response.text().catch((error) => error.name));"
    );
    run(&[], &source).prints("So Far AbortError\n").exits(0);
}

#[cfg(unix)]
#[test]
fn four_hundred_at_once_work_under_a_soft_limit_of_256_descriptors() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let everyone = std::sync::Barrier::new(400);
    let url = serve(400, move |mut stream| {
        everyone.wait();
        stream.write_all(b"HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n1").unwrap();
    });
    let source = format!(
        "const all = Array.from({{ length: 400 }}, async () => (await fetch('{url}')).json());
        console.log((await Promise.all(all)).reduce((sum, one) => sum + one));"
    );
    let script = "ulimit -Sn 256 && exec \"$0\" run \"$1\"";
    let file = crate::program::save("four-hundred.mjs", source);
    let args = ["-c", script, env!("CARGO_BIN_EXE_jsloop"), &file];
    let output = std::process::Command::new("sh").args(args).output().unwrap();
    assert_eq!(output.stdout, b"400\n", "{output:?}");
}
