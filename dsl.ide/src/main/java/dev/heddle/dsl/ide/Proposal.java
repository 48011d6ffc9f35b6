package dev.heddle.dsl.ide;

/**
 * One thing that could be typed.
 *
 * @param snippet what it inserts, in the syntax of the Language Server Protocol
 * @param explanation in Markdown; may be empty
 */
public record Proposal(String label, TokenRole role, String snippet, String explanation) {
    static Proposal of(String label, TokenRole role, String explanation) {
        return new Proposal(label, role, label.replace("$", "\\$"), explanation);
    }

    /** For editors without snippets. */
    public String plainText() {
        return snippet.replaceAll("\\$\\{\\d:([^}]*)}", "$1")
                .replaceAll("(?<!\\\\)\\$\\d", "")
                .replace("\\$", "$");
    }
}
