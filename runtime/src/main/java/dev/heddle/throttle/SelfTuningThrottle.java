package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
public final class SelfTuningThrottle implements Throttle {
    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of("self_tuning",
        "Each host finds the rate that its paths can take from the delay of its packets, and waits while its switch is crowded. It has nothing to set.",
        arguments -> new Factory() {
            @Override
            public Throttle create() { return new SelfTuningThrottle(); }

            @Override
            public boolean needsAcknowledgements() { return true; }
        });

    static double p(String n, double d) { return Double.parseDouble(System.getProperty(n, "" + d)); }
    static final double A = p("a", 0.6), AB = p("ab", 0.25), AH=p("ah",0.5), SAMPLE = p("sample", 32), GAIN = p("gain", 0.1), BURST = p("burst", 4), CROWDED = p("crowded", 0.81), PATIENCE = p("patience", 9), FLOOR = p("floor", 1), MOST=p("most",4), EXP=p("exp",1);

    static double allowance(FabricScale f, double packetTime, int size) {
        double links = Math.max(1, f.linksPerHost());
        double bufferTime = packetTime / size * f.channels() * Math.max(f.buffer(), size);
        return links * Math.min(A * packetTime + AH * f.hopTime(), AB * bufferTime);
    }

    public static double chanceOfAcknowledgement(long queueing, FabricScale f, double packetTime, int size, int flits) {
        return queueing > FLOOR * allowance(f, packetTime, size) ? Math.min(1, flits / SAMPLE) : 0;
    }

    private double spacing = 0;
    private double tokens = BURST;
    private long lastEntry;
    private long lastBlocking;

    @Override
    public long hold(HostSignals host) {
        double waited = (double) (host.now() - lastEntry + lastBlocking) / (host.packetTime() + host.fabric().hopTime());
        boolean crowded = host.congestion() > CROWDED + (1 - CROWDED) * waited / PATIENCE;
        return crowded ? Math.max(1, Math.round(0.25 * host.packetTime())) : 0;
    }

    @Override
    public long pause(long blocked, HostSignals host) {
        double elapsed = (double) (host.now() - lastEntry) / host.packetTime();
        lastEntry = host.now();
        lastBlocking = blocked;
        double s = Math.max(1, spacing);
        tokens = Math.min(BURST * (1 + host.fabric().hopTime() / host.packetTime()), tokens + elapsed / s) - 1;
        spacing *= 1 - GAIN * Math.min(1, host.packetFlits() / SAMPLE);
        return tokens >= 0 ? 0 : Math.round(-tokens * s * host.packetTime());
    }

    @Override
    public void acknowledge(long queueing, HostSignals host) {
        double x = queueing / allowance(host.fabric(), host.packetTime(), host.packetSize());
        spacing += GAIN * Math.min(Math.pow(x, EXP), MOST * Math.max(1, spacing));
    }
}
