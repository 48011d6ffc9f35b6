package dev.heddle.infiniband.link;

/** The speed and width of a link, written as discovery prints them: {@code 4xEDR}. */
public record LinkRate(LinkSpeed speed, int width) {
    public double bytesPerPico() {
        return speed.bytesPerPico(width);
    }

    @Override
    public String toString() {
        return width + "x" + speed;
    }
}
