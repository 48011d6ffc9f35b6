package dev.heddle.study.text;

/** Colours, where they are wanted. */
public record TextStyle(boolean coloured) {
    public String bad(String text) {
        return paint("1;31", text);
    }

    public String doubtful(String text) {
        return paint("1;33", text);
    }

    String good(String text) {
        return paint("32", text);
    }

    public String strong(String text) {
        return paint("1", text);
    }

    private String paint(String code, String text) {
        return coloured ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
