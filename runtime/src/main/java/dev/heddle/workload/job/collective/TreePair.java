package dev.heddle.workload.job.collective;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Two binary trees over the same hosts, such that the leaves of one are the inner hosts of the other (Sanders, Speck and
 * Träff, 2009). Edge 2h + t leads from host h to its parent in tree t. Each edge has one of two colours, and no host has two
 * parents, or two children, over edges of one colour.
 */
final class TreePair {
    static final int NONE = -1;

    private final int hosts;

    /** Both by 2h + colour. */
    private final int[] toParent;

    private final int[] fromChild;

    TreePair(int hosts) {
        this.hosts = hosts;
        toParent = new int[2 * hosts];
        fromChild = new int[2 * hosts];
        Arrays.fill(toParent, NONE);
        Arrays.fill(fromChild, NONE);
        int[] sibling = siblings();
        for (int edge = 0; edge < 2 * hosts; edge++) {
            // Edges that must differ form paths and even cycles. This follows one both ways.
            if (exists(edge) && toParent[edge] != edge && toParent[edge ^ 1] != edge) {
                colourFrom(edge, 0, sibling);
                colourFrom(edge ^ 1, 1, sibling);
            }
        }
    }

    /** By edge, the other edge to the same parent. */
    private int[] siblings() {
        int[] sibling = new int[2 * hosts];
        int[] firstChild = new int[hosts];
        Arrays.fill(sibling, NONE);
        Arrays.fill(firstChild, NONE);
        IntStream.range(0, 2 * hosts).filter(this::exists).forEach(edge -> {
            int other = firstChild[parent(edge)];
            firstChild[parent(edge)] = edge;
            if (other != NONE) {
                sibling[edge] = other;
                sibling[other] = edge;
            }
        });
        return sibling;
    }

    /** Goes from an edge to its sibling, from that to the other edge of its child, and so on. */
    private void colourFrom(int first, int colour, int[] sibling) {
        for (int edge = first; paint(edge, colour) && paint(sibling[edge], 1 - colour); ) {
            edge = sibling[edge] ^ 1;
        }
    }

    /** Returns false if there is no such edge, or it has a colour already. */
    private boolean paint(int edge, int colour) {
        if (edge == NONE || !exists(edge) || toParent[2 * child(edge) + colour] == edge) {
            return false;
        }
        toParent[2 * child(edge) + colour] = edge;
        fromChild[2 * parent(edge) + colour] = edge;
        return true;
    }

    /** A tree's hosts are numbered from left to right, with the root as 0, so that the odd ones are its leaves. */
    private int position(int edge) {
        return (child(edge) + edge % 2) % hosts;
    }

    private boolean exists(int edge) {
        return position(edge) != 0;
    }

    static int child(int edge) {
        return edge / 2;
    }

    int parent(int edge) {
        int position = position(edge);
        int reach = Integer.lowestOneBit(position);
        int above = (position - reach) | (2 * reach);
        return Math.floorMod((above < hosts ? above : position - reach) - edge % 2, hosts);
    }

    /** 0 for an edge from a leaf, and more than for any edge below it. */
    int height(int edge) {
        return Integer.numberOfTrailingZeros(position(edge));
    }

    int edgeToParent(int host, int colour) {
        return toParent[2 * host + colour];
    }

    int edgeFromChild(int host, int colour) {
        return fromChild[2 * host + colour];
    }
}
