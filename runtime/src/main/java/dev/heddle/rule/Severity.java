package dev.heddle.rule;

import java.util.Locale;

/** An error means that the model cannot run or breaks a promise it states; whatever is worth studying is a warning. */
public enum Severity {
    ERROR,
    WARNING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
