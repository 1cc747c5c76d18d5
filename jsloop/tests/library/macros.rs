//! The three attributes.

use std::cell::Cell;
use std::fmt::Display;
use std::num::ParseIntError;
use std::rc::Rc;
use std::time::Duration;

use jsloop::prelude::*;

use crate::support::{OnDrop, on_drop, printed_by};

#[test]
fn misuse_is_a_compile_error_at_the_right_token() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[jsloop::test]
async fn a_test_is_on_the_virtual_clock() -> Result<(), Error> {
    sleep(3_600_000).await?;
    assert_eq!(now(), Duration::from_secs(3600));
    Ok(())
}

#[jsloop::test(clock = "real", host = "browser")]
fn a_test_chooses_its_host_and_clock() -> Result<(), ParseIntError> {
    std::thread::sleep(Duration::from_millis("2".parse()?));
    request_animation_frame(|| assert!(now() >= Duration::from_millis(2)));
    assert!(now() > Duration::ZERO);
    Ok(())
}

#[jsloop::test]
#[should_panic = "late"]
fn a_panic_in_any_callback_fails_the_test() {
    set_timeout(|| panic!("late"), 1000);
}

#[jsloop::test(host = "browser")]
#[should_panic = "InvalidDigit"]
async fn a_returned_error_fails_the_test_on_any_host() -> Result<(), ParseIntError> {
    "x".parse::<u8>().map(drop)
}

#[jsloop::test]
#[should_panic = "Uncaught (in promise) Error: boom"]
fn an_unhandled_rejection_fails_the_test() {
    Promise::<()>::reject(Error::new("boom"));
}

#[jsloop::test]
#[should_panic = "never finished"]
async fn an_unfinished_test_fails() {
    std::future::pending().await
}

#[derive(Default)]
struct Account(Cell<u32>);

impl Account {
    #[jsloop::async_fn]
    async fn deposit(self: Rc<Self>, amount: &'static str) -> Result<u32, Error> {
        self.0.set(self.0.get() + amount.parse::<u32>()?);
        null().await;
        Ok(self.0.get())
    }

    #[jsloop::async_fn]
    async fn close(mut self, (fee, mut tax): (u32, u32)) -> Promise<u32> {
        tax += fee;
        if tax > self.0.get() {
            return Promise::reject(Error::new("too little"));
        }
        Promise::resolve(*self.0.get_mut() - tax)
    }
}

#[jsloop::test]
async fn methods_start_at_once_and_return_promises() {
    let account = Rc::new(Account::default());
    let balance = Rc::clone(&account).deposit("5");
    assert_eq!(account.0.get(), 5);
    assert_eq!(balance.await.unwrap(), 5);
    assert!(
        Rc::clone(&account)
            .deposit("x")
            .await
            .unwrap_err()
            .downcast_ref::<ParseIntError>()
            .is_some()
    );
    assert_eq!(Rc::into_inner(account).unwrap().close((1, 2)).await.unwrap(), 2);
}

#[test]
fn arguments_live_until_the_function_ends() {
    #[jsloop::async_fn]
    async fn hold<T: Display>(_: OnDrop, name: T, show: fn(&str), left: u32) {
        null().await;
        show(&name.to_string());
        if left > 0 {
            hold(on_drop(|| ()), left, show, left - 1);
        }
    }
    let script = || drop(hold(on_drop(|| log!("dropped")), "ran", |text| log!("{text}"), 1));
    assert_eq!(printed_by(script), "ran, dropped, 1");
}

#[jsloop::test]
async fn a_callback_that_never_returns_is_accepted_everywhere() {
    #[jsloop::async_fn]
    async fn forever() -> ! {
        loop {
            std::future::pending::<()>().await;
        }
    }
    forever();
    clear_timeout(set_timeout(|| panic!(), 1));
    assert_eq!(Promise::resolve(1).catch(|_| panic!()).await.unwrap(), 1);
    assert!(Promise::<u8>::reject(Error::new("")).then(|_| panic!()).await.is_err());
}

#[jsloop::test]
async fn a_number_needs_no_type_to_go_down_a_chain() {
    #[jsloop::async_fn]
    async fn show(value: impl Display) -> String {
        value.to_string()
    }
    let doubled = Promise::resolve(1).then(|n| n * 2).then(|n| n.to_string());
    assert_eq!(doubled.await.unwrap(), "2");
    let wide = Promise::resolve(()).then(|()| 1).then(|n: u64| n << 40).then(show);
    assert_eq!(wide.await.unwrap(), "1099511627776");
}
