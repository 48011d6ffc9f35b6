package dev.heddle.cli;

/** How a command prints its result. */
enum OutputFormat {
    TEXT,
    JSON
}
