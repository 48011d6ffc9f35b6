package dev.heddle.cli;

/** How a command prints its result. */
enum Format {
    TEXT,
    JSON
}
