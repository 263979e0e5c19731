fn main() -> std::process::ExitCode {
    eightwinds::run()
}
