package dev.heddle.layout.floor;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.Settings;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The racks that a layout declares by name: how many there are, where they stand, and what each holds. */
public final class NamedRacks {
    /** The pool of the racks that do not say what they hold. Each other declaration is a pool, by its index. */
    private static final int SHARED = -1;

    private final List<Settings> declared;
    private final ProblemSite site;
    private final Footprint usual;
    private final int[] counts;
    private final Map<Integer, RackFiller> fillers = new LinkedHashMap<>();
    private final NodeNames names = new NodeNames("rack");

    /** The usual capacity holds where a declaration states none. The site is that of the list. */
    public NamedRacks(
            List<Settings> declared, Footprint usual, Devices devices, IntFunction<Footprint> need, ProblemSite site) {
        this.declared = declared;
        this.site = site;
        this.usual = usual;
        counts = declared.stream()
                .mapToInt(rack ->
                        rack.find(FloorSchema.SIZE).map(size -> size.orElse(0)).orElse(1))
                .toArray();
        held(devices).forEach((pool, members) -> fillers.put(pool, new RackFiller(members, devices, need)));
        fillers.keySet().forEach(this::countAutomatic);
        Network.checkLimit("racks", IntStream.of(counts).sum(), FloorSchema.MAX_RACKS, site);
        for (int i = 0; i < counts.length; i++) {
            String name = declared.get(i).get(FloorSchema.NAME);
            if (names.declares(Value.Term.of(name))) {
                throw FloorSchema.NAME
                        .in(site.at(i))
                        .reject(Rule.DUPLICATE_NAME, "there is already a rack `" + name + "`", "");
            }
            names.declare(name, declared.get(i).has(FloorSchema.SIZE) ? List.of(counts[i]) : List.of());
        }
    }

    private Settings properties(int declaration) {
        return declared.get(declaration).get(FloorSchema.SETTINGS);
    }

    private int poolOf(int declaration) {
        return properties(declaration).has(FloorSchema.HOLDS) ? declaration : SHARED;
    }

    private IntStream declarationsOf(int pool) {
        return IntStream.range(0, counts.length).filter(declaration -> poolOf(declaration) == pool);
    }

    /** The devices of each pool that has any, in the order written. */
    private Map<Integer, List<Integer>> held(Devices devices) {
        Map<Integer, Integer> poolOfDevice = new LinkedHashMap<>();
        for (int i = 0; i < declared.size(); i++) {
            ProblemSite at = FloorSchema.HOLDS.in(FloorSchema.SETTINGS.in(site.at(i)));
            for (int device :
                    devices.select(properties(i).find(FloorSchema.HOLDS).orElse(Value.Sequence.of()), at)) {
                Integer other = poolOfDevice.put(device, i);
                if (other != null) {
                    throw at.reject(
                            Rule.DUPLICATE_NAME,
                            "`%s` holds %s already"
                                    .formatted(declared.get(other).get(FloorSchema.NAME), devices.name(device)),
                            "");
                }
            }
        }
        List<Integer> rest = IntStream.range(0, devices.count())
                .boxed()
                .filter(device -> !poolOfDevice.containsKey(device))
                .toList();
        if (declarationsOf(SHARED).findAny().isEmpty()) {
            site.at(0)
                    .reportEach(
                            Rule.UNPLACED_SWITCH,
                            rest,
                            device -> devices.name(device) + " is in no rack",
                            "add it to a rack's `holds`, or declare racks without `holds` for the rest");
        }
        rest.forEach(device -> poolOfDevice.put(device, SHARED));
        return poolOfDevice.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
    }

    private void countAutomatic(int pool) {
        int[] automatic = declarationsOf(pool)
                .filter(declaration -> counts[declaration] == 0)
                .toArray();
        if (automatic.length > 1) {
            throw FloorSchema.SIZE
                    .in(site.at(automatic[1]))
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "two kinds of rack cannot both be as many as the rest needs",
                            "give one of them a number, or `holds`");
        }
        for (int declaration : automatic) {
            IntFunction<List<Footprint>> racks = count -> {
                counts[declaration] = count;
                return capacities(pool);
            };
            counts[declaration] = requireNonNull(fillers.get(pool)).leastCount(racks, FloorSchema.MAX_RACKS + 1);
        }
    }

    private List<Footprint> capacities(int pool) {
        return declarationsOf(pool)
                .boxed()
                .flatMap(i -> Collections.nCopies(counts[i], capacity(i)).stream())
                .toList();
    }

    private Footprint capacity(int declaration) {
        return new Footprint(
                properties(declaration).find(FloorSchema.UNITS).orElse(usual.units()),
                properties(declaration).find(FloorSchema.POWER).orElse(usual.power()));
    }

    public NodeNames names() {
        return names;
    }

    /** Those without a row take the free places of a floor that has so many columns. */
    public List<RackSite> sites(int columns) {
        Map<FloorPosition, Integer> standing = placeInRows();
        Map<Integer, FloorPosition> stated =
                standing.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));
        Iterator<FloorPosition> free = FloorPosition.grid(names.count(), columns).stream()
                .filter(place -> !standing.containsKey(place))
                .iterator();
        List<RackSite> sites = new ArrayList<>();
        for (int declaration = 0; declaration < counts.length; declaration++) {
            for (int i = 0; i < counts[declaration]; i++) {
                int rack = sites.size();
                sites.add(new RackSite(
                        names.name(rack),
                        Optional.ofNullable(stated.get(rack)).orElseGet(free::next),
                        capacity(declaration),
                        poolOf(declaration),
                        OptionalInt.of(declaration)));
            }
        }
        return sites;
    }

    private Map<FloorPosition, Integer> placeInRows() {
        Map<FloorPosition, Integer> standing = new HashMap<>();
        Map<Integer, Integer> nextColumn = new HashMap<>();
        for (int declaration = 0, first = 0; declaration < counts.length; first += counts[declaration++]) {
            Settings own = properties(declaration);
            ProblemSite at = FloorSchema.SETTINGS.in(site.at(declaration));
            if (own.has(FloorSchema.COLUMN) && !own.has(FloorSchema.ROW)) {
                throw FloorSchema.COLUMN
                        .in(at)
                        .reject(Rule.MISSING_PROPERTY, "a `column` needs a `row`", "add `row = 0`");
            }
            List<Integer> rows = own.find(FloorSchema.ROW).orElse(List.of());
            own.find(FloorSchema.COLUMN).ifPresent(column -> rows.forEach(row -> nextColumn.put(row, column)));
            for (int i = 0; i < counts[declaration] && !rows.isEmpty(); i++) {
                int row = rows.get(i * rows.size() / counts[declaration]);
                FloorPosition place = new FloorPosition(nextColumn.merge(row, 1, Integer::sum) - 1, row);
                Integer other = standing.put(place, first + i);
                if (other != null) {
                    throw at.reject(
                            Rule.OVERLAPPING_RACKS,
                            "racks %s and %s both stand in column %d of row %d"
                                    .formatted(names.name(other), names.name(first + i), place.column(), row),
                            "");
                }
            }
        }
        return standing;
    }

    /** The rack of each device. */
    public int[] fill(List<RackSite> sites, int devices) {
        int[] rackOfDevice = new int[devices];
        fillers.forEach((pool, filler) -> {
            int[] racks = IntStream.range(0, sites.size())
                    .filter(rack -> sites.get(rack).pool() == pool)
                    .toArray();
            filler.fill(capacities(pool), (device, rack) -> rackOfDevice[device] = racks[rack]);
        });
        return rackOfDevice;
    }
}
