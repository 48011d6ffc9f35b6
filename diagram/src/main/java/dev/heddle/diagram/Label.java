package dev.heddle.diagram;

import java.util.List;

/**
 * One line of text, and the room that it may take.
 *
 * @param isCentred within its box; otherwise it starts at the left edge
 * @param isUpright whether it reads from the bottom up
 */
public record Label(String text, Box box, int size, boolean isCentred, boolean isUpright) {
    static final int USUAL_SIZE = 11;
    static final double LINE = 14;

    // Of the font's size. Few letters of the usual sans-serif fonts are wider on average.
    private static final double CAPITAL = 0.76;
    private static final double OTHER_LETTER = 0.62;

    static double width(String text) {
        return USUAL_SIZE
                * text.chars()
                        .mapToDouble(letter -> Character.isUpperCase(letter) ? CAPITAL : OTHER_LETTER)
                        .sum();
    }

    static double width(List<String> lines) {
        return lines.stream().mapToDouble(Label::width).max().orElse(0);
    }

    static Label from(String text, double x, double centreY, int size) {
        return new Label(
                text, new Box(x, centreY - size / 2.0, width(text) * size / USUAL_SIZE, size), size, false, false);
    }

    static Label centred(String text, double x, double y) {
        return new Label(text, Box.around(x, y, width(text), USUAL_SIZE), USUAL_SIZE, true, false);
    }

    static Label upright(String text, double x, double y) {
        return new Label(text, Box.around(x, y, USUAL_SIZE, width(text)), USUAL_SIZE, true, true);
    }

    Label moved(double right, double down) {
        return new Label(text, box.moved(right, down), size, isCentred, isUpright);
    }
}
