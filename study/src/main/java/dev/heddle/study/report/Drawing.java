package dev.heddle.study.report;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;

/**
 * Nodes and the edges between them, each coloured by its value.
 *
 * @param scale what the values are
 * @param most the value of the strongest colour
 * @param box for a floor plan, the width and depth of a node in metres; otherwise empty
 */
record Drawing(String label, String scale, double most, List<Double> box, List<Node> nodes, List<Edge> edges)
        implements Chart.View {
    /** A node's caption stands beside it, and its name shows on hover. */
    record Node(String name, String caption, double x, double y, double value, boolean small) {}

    /** Between two nodes by their index; it stands for a number of links. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"from", "to", "value", "links"})
    record Edge(int from, int to, double value, int links) {}
}
