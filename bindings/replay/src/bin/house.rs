//! Prints the command's built-in house, and the walk through it, as a scenario in JSON.

fn main() -> serde_json::Result<()> {
    serde_json::to_writer(std::io::stdout().lock(), &camrig_cli::house::scenario())
}
