package dev.heddle.diagram;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a placement on a page: with the lines between its boxes, a title above it, and a key and notes below. */
final class Sheet {
    private static final double MARGIN = 20;
    private static final double HEADING = 50;
    private static final int TITLE_SIZE = 15;
    private static final int LEAST_LETTERS = 80;
    private static final double SAMPLE = 26;

    /** A line that would run through the boxes of a row or column swerves by up to so much. */
    private static final double WIDEST_SWERVE = 24;

    /** With more lines than this, they grow thinner. */
    private static final double CROWD = 250;

    private static final Diagram.Stroke OUTLINE = new Diagram.Stroke(Diagram.INK, 0.7, false);

    private final Placement placement;
    private final LinkColours colours;
    private final Box drawn;
    private final List<Box> boxes;
    private final List<Diagram.Node> nodes = new ArrayList<>();
    private final List<Bundle> bundles = new ArrayList<>();

    private record Bundle(List<Integer> ends, double value, String tip) {}

    Sheet(Placement placement, LinkColours colours) {
        this.placement = placement;
        this.colours = colours;
        List<Box> all = Stream.of(
                        placement.boxes.stream(),
                        placement.frames.stream(),
                        placement.labels.stream().map(Label::box))
                .flatMap(same -> same)
                .toList();
        double left = all.stream().mapToDouble(Box::x).min().orElseThrow() - WIDEST_SWERVE;
        double top = all.stream().mapToDouble(Box::y).min().orElseThrow() - WIDEST_SWERVE;
        drawn = new Box(
                left,
                top,
                all.stream().mapToDouble(Box::right).max().orElseThrow() + WIDEST_SWERVE - left,
                all.stream().mapToDouble(Box::bottom).max().orElseThrow() + WIDEST_SWERVE - top);
        boxes = placement.boxes.stream().map(this::onPage).toList();
    }

    private Box onPage(Box box) {
        return box.moved(-drawn.x(), HEADING - drawn.y());
    }

    /** For the next box, with the value of the links within it if that is to show. */
    void addNode(String tip, String declared, boolean isHost, Optional<Double> within) {
        Diagram.Stroke outline = within.map(colours.stroke()::apply)
                .map(line -> new Diagram.Stroke(line.colour(), 2, line.isDashed()))
                .orElse(OUTLINE);
        nodes.add(new Diagram.Node(tip, declared, boxes.get(nodes.size()), isHost ? "#ffffff" : "#dfeaf5", outline));
    }

    void addEdge(List<Integer> ends, double value, String tip) {
        bundles.add(new Bundle(ends, value, tip));
    }

    Diagram finish(String title, String subtitle) {
        List<Diagram.Edge> edges = new ArrayList<>(bundles.stream()
                .sorted(Comparator.comparingDouble(Bundle::value))
                .map(this::edge)
                .toList());
        // The whole title stays the drawing's name, which viewers show.
        String heading = Ascii.truncate(title, (int) Math.max(LEAST_LETTERS, drawn.width() / TITLE_SIZE * 1.5), "…");
        List<Label> labels = new ArrayList<>(List.of(
                Label.from(heading, MARGIN, MARGIN, TITLE_SIZE),
                Label.from(subtitle, MARGIN, 2 * MARGIN, Label.USUAL_SIZE)));
        placement.labels.forEach(label -> labels.add(label.moved(-drawn.x(), HEADING - drawn.y())));
        double y = HEADING + drawn.height() + Label.LINE;
        labels.add(Label.from(colours.meaning() + ":", MARGIN, y, Label.USUAL_SIZE));
        for (double value : colours.key()) {
            double x = labels.get(labels.size() - 1).box().right() + Label.LINE;
            Diagram.Stroke stroke = colours.stroke().apply(value);
            edges.add(new Diagram.Edge(
                    "",
                    List.of(),
                    new Diagram.Point(x, y),
                    new Diagram.Point(x, y),
                    new Diagram.Point(x + SAMPLE, y),
                    new Diagram.Stroke(stroke.colour(), 4, stroke.isDashed())));
            labels.add(Label.from(colours.words().apply(value), x + SAMPLE + Placement.PADDING, y, Label.USUAL_SIZE));
        }
        for (String note : Stream.concat(colours.notes().stream(), placement.notes.stream())
                .toList()) {
            y += Label.LINE + 2;
            labels.add(Label.from(note, MARGIN, y, Label.USUAL_SIZE));
        }
        double width = Math.max(
                drawn.width(),
                labels.stream().mapToDouble(label -> label.box().right()).max().orElseThrow() + MARGIN);
        return new Diagram(
                title,
                Math.ceil(width),
                Math.ceil(y + MARGIN),
                placement.frames.stream().map(this::onPage).toList(),
                edges,
                nodes,
                labels);
    }

    private Diagram.Edge edge(Bundle bundle) {
        List<Box> ends = bundle.ends().stream()
                .map(boxes::get)
                .sorted(Comparator.comparingDouble(Box::y).thenComparingDouble(Box::x))
                .toList();
        Box upper = ends.get(0);
        Box lower = ends.get(1);
        boolean joinsRows = placement.isTiered && upper.y() < lower.y();
        Diagram.Point from = new Diagram.Point(
                upper.centreX(), joinsRows ? upper.bottom() : placement.isTiered ? upper.y() : upper.centreY());
        Diagram.Point to = new Diagram.Point(lower.centreX(), placement.isTiered ? lower.y() : lower.centreY());
        double length = Math.hypot(to.x() - from.x(), to.y() - from.y());
        boolean swerves = !joinsRows && (placement.isTiered || isBlocked(upper, lower));
        // The control point lies twice as far out as the curve goes.
        double out = swerves
                ? Math.min(
                                2 * WIDEST_SWERVE + (placement.isTiered ? 0 : upper.height() - Label.LINE),
                                2 * upper.height() + length / 8)
                        / length
                : 0;
        Diagram.Point control = new Diagram.Point(
                (from.x() + to.x()) / 2 + out * (to.y() - from.y()),
                (from.y() + to.y()) / 2 - out * (to.x() - from.x()));
        Diagram.Stroke stroke = colours.stroke().apply(bundle.value());
        double thinning = Math.max(0.4, Math.min(1, Math.sqrt(CROWD / bundles.size()))) * (swerves ? 0.7 : 1);
        return new Diagram.Edge(
                bundle.tip(),
                bundle.ends(),
                from,
                control,
                to,
                new Diagram.Stroke(stroke.colour(), stroke.width() * thinning, stroke.isDashed()));
    }

    /** Whether another box of their row or column stands between two. */
    private boolean isBlocked(Box first, Box second) {
        return boxes.stream()
                .anyMatch(box ->
                        (box.y() == first.y() && box.y() == second.y() && box.x() > first.x() && box.x() < second.x())
                                || (box.x() == first.x()
                                        && box.x() == second.x()
                                        && box.y() > first.y()
                                        && box.y() < second.y()));
    }
}
