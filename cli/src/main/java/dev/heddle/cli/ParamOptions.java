package dev.heddle.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The params that a command sets. */
final class ParamOptions {
    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Replace a param's value, and any sweep over it.")
    private List<String> assignments = new ArrayList<>();

    List<String> assignments() {
        return assignments;
    }
}
