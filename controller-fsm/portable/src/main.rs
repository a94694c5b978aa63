fn main() {
    let ticks = std::env::args().nth(1).and_then(|ticks| ticks.parse().ok());
    println!("{}", portable::digest(ticks.expect("give a number of ticks")));
}
