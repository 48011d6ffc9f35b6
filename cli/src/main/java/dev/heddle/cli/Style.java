package dev.heddle.cli;

/** Colours, where they are wanted. */
record Style(boolean coloured) {
    String bad(String text) {
        return paint("1;31", text);
    }

    String doubtful(String text) {
        return paint("1;33", text);
    }

    String good(String text) {
        return paint("32", text);
    }

    String strong(String text) {
        return paint("1", text);
    }

    private String paint(String code, String text) {
        return coloured ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
