#[jsloop::async_fn]
fn not_async() {}

#[jsloop::async_fn]
async fn borrows(name: &str) {}

#[jsloop::async_fn]
async fn borrows_inside<'a>(names: Vec<std::borrow::Cow<'a, str>>) {}

struct Account;

impl Account {
    #[jsloop::async_fn]
    async fn borrows_self(&self) {}
}

fn main() {}
