package dev.heddle.routing.grid;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.routing.Hop;
import dev.heddle.routing.InterSwitchRouting;
import dev.heddle.routing.RoutingAlgorithm;
import dev.heddle.routing.RoutingContext;
import dev.heddle.rule.ProblemSite;

/**
 * Adaptive routings of a two-dimensional mesh that need one channel, since they forbid enough turns to break every
 * cycle. West is down dimension 0.
 */
public final class TurnModelRouting extends InterSwitchRouting {
    public static final CatalogEntry<RoutingAlgorithm> WEST_FIRST = CatalogEntry.of(
            "west_first",
            "On a two-dimensional mesh, a packet makes all its steps down dimension 0 first. After that it takes the less loaded of the ports that lead nearer (Glass and Ni, 1992).",
            arguments -> (context, site) -> new TurnModelRouting(context, false, site));

    public static final CatalogEntry<RoutingAlgorithm> ODD_EVEN = CatalogEntry.of(
            "odd_even",
            "Like `west_first`, but the turns that it forbids differ between odd and even columns, which leaves a choice in all directions (Chiu, 2000).",
            arguments -> (context, site) -> new TurnModelRouting(context, true, site));

    private final CoordinateTable coordinates;
    private final boolean byColumn;

    private TurnModelRouting(RoutingContext context, boolean byColumn, ProblemSite site) {
        super(context);
        this.byColumn = byColumn;
        coordinates = CoordinateTable.ofMesh(context)
                .filter(mesh -> mesh.dimensions() == 2)
                .orElseThrow(() -> RoutingContext.mismatch("a mesh of two dimensions", site));
    }

    /** The note is the column in which the packet began. */
    @Override
    public void routeTowards(int target, Hop hop) {
        int here = hop.switchId();
        int column = coordinates.of(here, 0);
        int eastwards = coordinates.of(target, 0) - column;
        boolean inRow = coordinates.of(here, 1) == coordinates.of(target, 1);
        if (hop.entering()) {
            hop.note(column);
        }
        // Odd-even forbids turns from the east in an even column, and turns to the west in an odd one.
        boolean wouldHaveToTurn = byColumn && !inRow && eastwards == 1 && column % 2 == 1;
        if (eastwards != 0 && !wouldHaveToTurn) {
            hop.offerEqual(coordinates.meshPort(here, target, 0), anyChannel, false);
        }
        if (!inRow && (eastwards == 0 || mayChangeRow(column, eastwards > 0, hop.note()))) {
            hop.offerEqual(coordinates.meshPort(here, target, 1), anyChannel, false);
        }
    }

    private boolean mayChangeRow(int column, boolean goesEast, int firstColumn) {
        if (!byColumn) {
            return goesEast;
        }
        return goesEast ? column % 2 == 1 || column == firstColumn : column % 2 == 0;
    }

    @Override
    public int maxCandidates() {
        return 2;
    }

    @Override
    public boolean isAdaptive() {
        return true;
    }
}
