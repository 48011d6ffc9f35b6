package dev.heddle.interop.measurement;

import java.util.regex.Pattern;

/** Knows the tables of one {@link Tool}. */
interface TableReader {
    /** Finds the line of column names, in lower case and with single spaces. */
    Pattern heading();

    /** How that line begins, for a message. */
    String exampleHeading();

    Measurement read(PastedTable table, ImportSettings settings);
}
