package dev.heddle.diagram;

import com.google.common.xml.XmlEscapers;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A diagram as SVG that needs no style sheet and no script. For viewers that have those, each node has its index in
 * {@code data-node}, and each line those of its ends in {@code data-ends}.
 */
public final class Svg {
    private final StringBuilder text = new StringBuilder();

    private Svg() {}

    public static String of(Diagram diagram) {
        Svg svg = new Svg();
        svg.write(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %1$s %2$s\" font-family=\"Helvetica, Arial, sans-serif\">",
                diagram.width(), diagram.height());
        svg.write(
                "<title>%s</title><rect class=\"paper\" width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>",
                diagram.title());
        diagram.frames()
                .forEach(frame -> svg.write(
                        "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"10\" fill=\"%s\"/>",
                        frame.x(), frame.y(), frame.width(), frame.height(), Diagram.FRAME));
        svg.write("<g fill=\"none\">");
        diagram.edges().forEach(svg::edge);
        svg.write("</g>");
        IntStream.range(0, diagram.nodes().size())
                .forEach(index -> svg.node(index, diagram.nodes().get(index)));
        svg.write("<g fill=\"%s\" pointer-events=\"none\">", Diagram.INK);
        diagram.labels().forEach(svg::label);
        svg.write("</g></svg>");
        return svg.text.toString();
    }

    private void edge(Diagram.Edge edge) {
        Diagram.Stroke stroke = edge.stroke();
        write(
                "<path d=\"M%s %sQ%s %s %s %s\" stroke=\"%s\" stroke-width=\"%s\"" + dashes(stroke)
                        + (edge.ends().isEmpty() ? "/>" : " data-ends=\"%s\"><title>%s</title></path>"),
                edge.from().x(),
                edge.from().y(),
                edge.control().x(),
                edge.control().y(),
                edge.to().x(),
                edge.to().y(),
                stroke.colour(),
                stroke.width(),
                edge.ends().stream().map(String::valueOf).collect(Collectors.joining(" ")),
                edge.tip());
    }

    private void node(int index, Diagram.Node node) {
        Box box = node.box();
        write(
                "<rect data-node=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"3\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%s\""
                        + dashes(node.outline()) + "><title>%s</title></rect>",
                index,
                box.x(),
                box.y(),
                box.width(),
                box.height(),
                node.fill(),
                node.outline().colour(),
                node.outline().width(),
                node.tip());
    }

    private static String dashes(Diagram.Stroke stroke) {
        return stroke.isDashed() ? " stroke-dasharray=\"5 3\"" : "";
    }

    /** Not every renderer knows {@code dominant-baseline}, so the text is lowered by a share of its size. */
    private void label(Label label) {
        double x = label.isCentred() ? label.box().centreX() : label.box().x();
        double y = label.box().centreY();
        write(
                "<text x=\"%s\" y=\"%s\" font-size=\"%s\"" + (label.isCentred() ? " text-anchor=\"middle\"" : "")
                        + (label.isUpright() ? " transform=\"rotate(-90 %1$s %5$s)\"" : "") + ">%4$s</text>",
                x,
                y + 0.35 * label.size(),
                label.size(),
                label.text(),
                y);
    }

    /** Numbers get one decimal, and all else is escaped. */
    @SuppressWarnings("AnnotateFormatMethod") // Some forms leave arguments out.
    private void write(String form, Object... values) {
        text.append(form.formatted(Stream.of(values)
                        .map(value -> value instanceof Double number
                                ? String.valueOf(Math.round(10 * number) / 10.0).replaceFirst("\\.0$", "")
                                : XmlEscapers.xmlAttributeEscaper().escape(value.toString()))
                        .toArray()))
                .append('\n');
    }
}
