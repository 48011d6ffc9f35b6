package dev.heddle.dsl.ide;

/** Where Heddle's editor services depart from Xtext's defaults. */
public class HeddleIdeModule extends AbstractHeddleIdeModule {}
