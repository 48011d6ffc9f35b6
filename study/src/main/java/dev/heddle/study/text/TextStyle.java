package dev.heddle.study.text;

import dev.heddle.run.RunStatus;

/** Colours, where they are wanted. */
public record TextStyle(boolean coloured) {
    public String bad(String text) {
        return paint("1;31", text);
    }

    public String doubtful(String text) {
        return paint("1;33", text);
    }

    public String good(String text) {
        return paint("32", text);
    }

    public String strong(String text) {
        return paint("1", text);
    }

    private String paint(String code, String text) {
        return coloured ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }

    /** A run's status, or any other word unchanged. */
    String ofStatus(String word) {
        return RunStatus.of(word)
                .filter(status -> status != RunStatus.OK)
                .map(status -> status.isFailure() ? bad(word) : doubtful(word))
                .orElse(word);
    }
}
