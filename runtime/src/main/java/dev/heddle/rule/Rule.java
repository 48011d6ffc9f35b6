package dev.heddle.rule;

import static dev.heddle.rule.Severity.ERROR;
import static dev.heddle.rule.Severity.WARNING;

import java.util.Locale;

/** Every rule. A rule's name appears in output that scripts read, so it never changes. */
public enum Rule {
    SYNTAX(ERROR, "The text is not written as its language requires."),
    UNREADABLE_FILE(ERROR, "A file is missing, too large or not UTF-8 text."),
    LIMIT_EXCEEDED(ERROR, "The input is past a documented limit of size or nesting."),
    FORMAT_VERSION(ERROR, "A configuration has no format version that this release reads."),
    UNKNOWN_NAME(ERROR, "A name is neither declared nor in the catalog."),
    DUPLICATE_NAME(ERROR, "A name is declared, swept or selected twice."),
    CYCLIC_PARAM(ERROR, "A param depends on itself."),
    UNKNOWN_PROPERTY(ERROR, "A block or call has no such property."),
    REPEATED_PROPERTY(ERROR, "A property is set twice."),
    MISSING_PROPERTY(ERROR, "A property that has no default is left out."),
    CONFLICTING_PROPERTIES(ERROR, "Two properties exclude each other."),
    WRONG_TYPE(ERROR, "A value is not of the kind that its place takes."),
    MISSING_UNIT(ERROR, "A dimensioned value has no unit."),
    UNKNOWN_UNIT(ERROR, "The word after a number is no unit."),
    WRONG_UNIT(ERROR, "A unit measures something else than its place takes."),
    OUT_OF_RANGE(ERROR, "A value is outside its bounds."),
    BAD_ARITHMETIC(ERROR, "An expression mixes units, divides by zero or overflows."),
    EMPTY_SELECTION(ERROR, "A range, list or selection holds nothing."),
    UNUSED_SWEEP(WARNING, "A study sweeps a param that it never reads."),
    BAD_LINK(ERROR, "A link joins two hosts."),
    PORT_CONFLICT(ERROR, "A port is used twice or does not exist, or a switch or host has more links than ports."),
    PARTITION(WARNING, "Some hosts cannot reach each other; their packets are dropped."),
    ROUTING_MISMATCH(ERROR, "The routing does not fit the topology."),
    TOO_FEW_CHANNELS(ERROR, "The routing needs more virtual channels than the switches have."),
    BIAS_TOO_LARGE(
            WARNING,
            "The bias of `ugal` is at least the largest backlog that the buffers allow, so no packet ever takes a detour."),
    MISSING_ROUTE(
            ERROR,
            "The routing has no route between two connected hosts. It is only a warning for a host that imported tables do not list, until some traffic goes there, and for the routes that `opensm` loses after a fault."),
    FORWARDING_LOOP(ERROR, "Forwarding tables send a packet round in a circle."),
    UNBALANCED_ROUTES(WARNING, "Given forwarding tables put far more routes on one link than on an equivalent one."),
    CREDIT_LOOP(
            WARNING,
            "Channels can wait on each other in a cycle, so the fabric can deadlock. An error on an InfiniBand fabric."),
    TOO_FEW_LANES(ERROR, "A link operates fewer lanes than the qos, or the qos and the routing together, need."),
    DISCARDED_LEVEL(ERROR, "A level in use maps to lane 15 or to no lane, so its packets would be discarded."),
    UNSERVED_LANE(ERROR, "A level's lane has no weight in the tables of some port."),
    UNUSED_LANE(WARNING, "A lane has a weight, but neither carries a level nor is shared."),
    LEVELS_SHARE_LANE(
            WARNING,
            "Levels of different classes, or traffics with and without a reservation, share a lane. An error if that voids a level's guarantee."),
    BORROWING_UNDERCUTS_GUARANTEE(WARNING, "While another lane borrows, a level gets less than its bandwidth."),
    TABLE_TOO_LONG(ERROR, "An arbitration table has more entries than its port holds. A warning above 32 entries."),
    LOW_TABLE_STARVES(
            WARNING,
            "With a high limit of 255, the high table can starve the low. An error if a level there has a guarantee."),
    WEAK_PRIORITY(WARNING, "A time-sensitive level is in the high table, but the high limit is 0."),
    PRIORITIES_DIFFER(WARNING, "A lane is in the high table of hosts but not of switches, or the reverse."),
    SHARES_DIFFER_FROM_WEIGHTS(
            WARNING,
            "Because packets are sent whole, a lane's share of a table differs from what its weight suggests by more than 5 percentage points."),
    BANDWIDTH_NOT_MET(ERROR, "The levels' bandwidths exceed a link, or the tables give a level less than its own."),
    DEADLINE_NOT_MET(ERROR, "Fixed delays and worst waits on the longest route exceed a level's deadline."),
    PORT_CANNOT_SATURATE(WARNING, "Bandwidths are promised, but a host's injection limit is below its link's rate."),
    RESERVATION_REFUSED(WARNING, "A port on a traffic's routes cannot grant its reservation, so it sends nothing."),
    THRESHOLD_ABOVE_BUFFER(ERROR, "A threshold is more than its lane's buffer holds."),
    NO_SHARED_LANE(ERROR, "A threshold has no shared lane to borrow."),
    BUFFER_TOO_SMALL(
            ERROR, "A lane's buffer holds no full-size packet. A warning if it does not cover a link's round trip."),
    PACKET_EXCEEDS_MTU(ERROR, "A packet is larger than the fabric's MTU."),
    TOO_MANY_ADDRESSES(ERROR, "Hosts and switches need more LIDs than a subnet has."),
    ADDRESS_CONFLICT(ERROR, "Two nodes have one GUID or LID, or a LID is not aligned for the `lmc`."),
    UNCLEAR_DESCRIPTION(WARNING, "A node's description is another's too, or is the factory's."),
    LINK_OVERLOAD(WARNING, "The traffics offer a link of an InfiniBand fabric more than it carries."),
    SLOW_LINK(WARNING, "A link is slower than most of its switch's links of that kind."),
    SELF_LINK(WARNING, "An InfiniBand switch is cabled to itself."),
    UNEVEN_UPLINKS(WARNING, "The leaves of a tree have different numbers of uplinks."),
    HOST_ON_SPINE(WARNING, "A host hangs on a switch that is cabled like a spine."),
    CROSS_PARTITION(
            ERROR,
            "A traffic or job needs two ports to talk that the partitions keep apart. A warning if hosts cannot reach the subnet manager."),
    PARTITION_EXCEEDS_LINK(
            ERROR,
            "A partition's MTU or rate is above that of a member's link. A warning for a link between switches."),
    UNSERVED_LEVEL(ERROR, "A partition or an application gets a level that no lane carries."),
    UNSELECTED_LEVEL(WARNING, "A policy gives a level that has a guarantee or a class to nobody."),
    POLICY_CONFLICT(
            WARNING,
            "A partition or application does not get the level that it states. An error if one traffic or job would get several."),
    ABSENT_PORT(WARNING, "A policy names a port that the fabric lacks."),
    MISCABLED_RAIL(WARNING, "A machine's rails are cabled unlike those of the others on its leaves."),
    OVERSUBSCRIBED(WARNING, "A switch exceeds the fabric's `max_oversubscription`."),
    NO_SUCH_LINK(ERROR, "A fault names two nodes that no link joins."),
    ALREADY_FAILED(ERROR, "A fault strikes what has already failed."),
    NOTHING_TO_REPAIR(ERROR, "A schedule repairs what has neither failed nor been degraded."),
    ROUTING_CANNOT_SURVIVE(ERROR, "A schedule takes down a link on the fixed route between two living hosts."),
    FAULT_BREAKS_GUARANTEE(
            ERROR, "After a fault, a level misses its bandwidth or deadline, or a reservation its links."),
    SINGLE_POINT_OF_FAILURE(
            WARNING,
            "With `check --each-link-failure`: the loss of one link or switch separates hosts, stops the routing or breaks a guarantee."),
    NO_SUCH_GRAPH(ERROR, "No graph has the size, degree, symmetry and locality that a topology asks for."),
    SEARCH_FAILED(ERROR, "A search found no graph within its `max_aspl`."),
    AWAITS_SEARCH(
            WARNING,
            "In `check` and editors, which never search: the rules that need the graph or the placement were left out."),
    UNPLACED_SWITCH(ERROR, "An assignment to racks leaves a switch or a host out."),
    RACK_SPACE(ERROR, "A rack holds more units than it has."),
    RACK_POWER(ERROR, "A rack draws more power than it has."),
    CABLE_REACH(ERROR, "A link is longer than any cable reaches."),
    NO_PART(ERROR, "A parts list has no switch or adapter that fits."),
    LENGTH_REPLACED(
            WARNING,
            "A link states its length or latency, but the layout that an experiment names replaces it with that of its cable."),
    OVERLAPPING_RACKS(ERROR, "Two racks stand in one position."),
    UNCHECKED(WARNING, "A fabric has too many routes for a rule to follow them all."),
    PATTERN_MISMATCH(ERROR, "The traffic pattern does not fit the fabric's hosts."),
    BAD_TRACE(ERROR, "A row of a trace cannot be read or names no host."),
    JOB_MISMATCH(ERROR, "A job does not fit the fabric's hosts, or one of its steps does not fit its ranks."),
    BAD_GOAL(ERROR, "A line of a GOAL schedule cannot be read, is part of a cycle, or has no partner."),
    SHARED_HOST(WARNING, "Two jobs have ranks on one host."),
    LONG_RUN(WARNING, "An experiment's jobs would take hours to simulate."),
    ENGINE_MISMATCH(ERROR, "The experiment has something that its `engine` cannot model."),
    OUTSIDE_WINDOW(WARNING, "Packets or faults fall before or after the window in which a run measures."),
    BAD_GRAPH(ERROR, "A line of an imported graph cannot be read, or contradicts its header."),
    BAD_MEASUREMENT(ERROR, "A benchmark's output cannot be read, or does not say what it measured."),
    BAD_DUMP(ERROR, "A line of a discovery dump or of forwarding tables cannot be read."),
    ONE_SIDED_LINK(ERROR, "A dump lists a link at one of its ends only."),
    QOS_OFF(ERROR, "An opensm.conf has QoS settings, but does not turn QoS on. A warning if they are the defaults."),
    MISREAD_OPTION(
            ERROR,
            "OpenSM drops a line, or reads it otherwise than it is written. A warning for an octal number, and where the outcome is still what was meant."),
    UNKNOWN_OPTION(WARNING, "OpenSM ignores a key that it does not know."),
    VENDOR_OPTIONS(
            WARNING,
            "An opensm.conf has keys or engines of NVIDIA's OpenSM, so it is checked with that build's defaults, and only in part."),
    OVERRIDDEN_OPTION(WARNING, "An option of OpenSM is set again, or hidden by one with a more specific prefix."),
    DEFAULT_TABLE(WARNING, "An opensm.conf sets one arbitration table, and leaves the other at OpenSM's default."),
    LANE_COUNT(WARNING, "`max_op_vls` gives another number of lanes than it seems to, or than `qos_max_vls` says."),
    ENGINE_FALLBACK(
            ERROR,
            "OpenSM would not use a routing engine. A warning where it might not, or where the fabric sends it on to another engine of the list, and for `routing = opensm(...)`."),
    ENGINE_TAKES_LEVELS(
            ERROR,
            "A routing engine needs lanes or service levels that the other options take away. A warning where some fabrics can do without."),
    UNSAFE_TIMER(
            WARNING,
            "A packet lifetime is turned off, or a stall count or error threshold is outside its useful range."),
    CANNOT_EXPORT(ERROR, "The target of an export would get a part of the model wrong."),
    NOT_EXPORTED(WARNING, "An export leaves out, or weakens, something that its target does not have."),
    BAD_POLICY_FILE(ERROR, "OpenSM would refuse a partitions.conf or a qos-policy.conf, and run without it."),
    BAD_SLURM_TOPOLOGY(
            ERROR,
            "Slurm would refuse a topology.conf. A warning where it would take the file, but place jobs otherwise than was meant."),
    UNREAD_FILE(
            WARNING,
            "`check` was given a kind of file that Heddle recognises but does not read, so nothing in it was checked."),
    UNUSED_QOS(WARNING, "A file has fabrics, and a `qos` that nothing names."),
    UNUSED_SUPPRESSION(WARNING, "`suppress` names a warning that does not arise there."),
    BAD_SUPPRESSION(ERROR, "`suppress` names no warning, or gives no reason."),
    OBSOLETE_SETTING(WARNING, "An imported setting has no effect any more."),
    UNSUPPORTED_SETTING(ERROR, "An imported setting would change the result, and Heddle does not model it."),
    IMPORT_CAVEAT(WARNING, "An imported setting may not mean what its author expects.");

    private final Severity severity;
    private final String summary;

    Rule(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    public Severity severity() {
        return severity;
    }

    /** Whether some of its findings in a model are warnings. */
    public boolean canWarn() {
        return severity == WARNING
                || this == TABLE_TOO_LONG
                || this == BUFFER_TOO_SMALL
                || this == MISSING_ROUTE
                || this == ENGINE_FALLBACK;
    }

    public String summary() {
        return summary;
    }

    /** The name that users see, such as {@code missing-unit}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
