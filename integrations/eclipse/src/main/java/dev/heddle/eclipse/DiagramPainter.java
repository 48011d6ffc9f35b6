package dev.heddle.eclipse;

import dev.heddle.diagram.Box;
import dev.heddle.diagram.Diagram;
import dev.heddle.diagram.Label;
import dev.heddle.dsl.ide.Preview;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.LineAttributes;
import org.eclipse.swt.graphics.Path;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.Transform;

/** Paints a preview with SWT, so that it needs no browser. */
record DiagramPainter(GC graphics, Rectangle area) {
    private static final double GREATEST_SCALE = 1.5;
    private static final int MARGIN = 8;
    private static final float POINTS_PER_INCH = 72;
    private static final float QUARTER_TURN = 90;

    static double scale(Diagram diagram, Rectangle area) {
        return Math.min(GREATEST_SCALE, Math.min(area.width / diagram.width(), area.height / diagram.height()));
    }

    private static Color colour(String hex) {
        int rgb = Integer.decode(hex);
        return new Color(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
    }

    void paint(Preview preview) {
        preview.diagram()
                .ifPresentOrElse(this::paint, () -> graphics.drawText(preview.message(), MARGIN, MARGIN, true));
    }

    private void paint(Diagram diagram) {
        graphics.setBackground(colour("#ffffff"));
        graphics.fillRectangle(area);
        graphics.setAntialias(SWT.ON);
        float scale = (float) scale(diagram, area);
        transform(scale, 0, 0, 0);
        diagram.frames().forEach(frame -> shape(rectangle(frame), Optional.of(Diagram.FRAME), Optional.empty()));
        diagram.edges()
                .forEach(edge -> shape(
                        path -> {
                            path.moveTo(
                                    (float) edge.from().x(), (float) edge.from().y());
                            path.quadTo(
                                    (float) edge.control().x(),
                                    (float) edge.control().y(),
                                    (float) edge.to().x(),
                                    (float) edge.to().y());
                        },
                        Optional.empty(),
                        Optional.of(edge.stroke())));
        diagram.nodes()
                .forEach(node -> shape(rectangle(node.box()), Optional.of(node.fill()), Optional.of(node.outline())));
        graphics.setForeground(colour(Diagram.INK));
        diagram.labels().forEach(label -> write(label, scale));
    }

    private static Consumer<Path> rectangle(Box box) {
        return path -> path.addRectangle((float) box.x(), (float) box.y(), (float) box.width(), (float) box.height());
    }

    private void shape(Consumer<Path> outline, Optional<String> fill, Optional<Diagram.Stroke> stroke) {
        Path path = new Path(graphics.getDevice());
        outline.accept(path);
        fill.ifPresent(hex -> {
            graphics.setBackground(colour(hex));
            graphics.fillPath(path);
        });
        stroke.ifPresent(line -> {
            graphics.setForeground(colour(line.colour()));
            graphics.setLineAttributes(new LineAttributes((float) line.width()));
            graphics.drawPath(path);
        });
        path.dispose();
    }

    /** The view's own font is scaled to the label's size. */
    private void write(Label label, float scale) {
        float pixels = graphics.getFont().getFontData()[0].getHeight()
                * graphics.getDevice().getDPI().y
                / POINTS_PER_INCH;
        Box box = label.box();
        transform(
                scale * label.size() / pixels,
                scale * (float) (label.isCentred() ? box.centreX() : box.x()),
                scale * (float) box.centreY(),
                label.isUpright() ? -QUARTER_TURN : 0);
        Point extent = graphics.stringExtent(label.text());
        graphics.drawString(label.text(), label.isCentred() ? -extent.x / 2 : 0, -extent.y / 2, true);
    }

    private void transform(float scale, float x, float y, float degrees) {
        Transform transform = new Transform(graphics.getDevice(), scale, 0, 0, scale, x, y);
        transform.rotate(degrees);
        graphics.setTransform(transform);
        transform.dispose();
    }
}
