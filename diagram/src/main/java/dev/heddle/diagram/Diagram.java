package dev.heddle.diagram;

import java.util.List;
import java.util.Optional;

/** A finished drawing, with its title and key. It is painted in the order of its parts. Colours are written as {@code #rrggbb}. */
public record Diagram(
        String title,
        double width,
        double height,
        List<Box> frames,
        List<Edge> edges,
        List<Node> nodes,
        List<Label> labels) {
    public static final String INK = "#1c2430";
    public static final String FRAME = "#eef1f5";

    /** How a line is drawn. */
    public record Stroke(String colour, double width, boolean isDashed) {}

    /** A quadratic curve between two nodes, given by their indices; a sample in the key has none. */
    public record Edge(String tip, List<Integer> ends, Point from, Point control, Point to, Stroke stroke) {}

    public record Point(double x, double y) {}

    /**
     * A switch, a host, a rack, or many of them.
     *
     * @param declared the name under which the model declares the first of them
     */
    public record Node(String tip, String declared, Box box, String fill, Stroke outline) {}

    public Optional<Node> nodeAt(double x, double y) {
        return nodes.stream().filter(node -> node.box().contains(x, y)).findFirst();
    }
}
