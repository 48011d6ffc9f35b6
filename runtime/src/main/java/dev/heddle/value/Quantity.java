package dev.heddle.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A decimal number with its unit. Arithmetic is exact to 34 digits, and throws {@link ArithmeticException} with a
 * message fit for users when the units or the magnitude make no sense.
 */
public record Quantity(BigDecimal amount, Unit unit) implements Value, Comparable<Quantity> {
    public static final Set<String> WHOLE_OPERATORS = Set.of("div", "mod");

    private static final MathContext PRECISION = MathContext.DECIMAL128;
    private static final int MAX_EXPONENT = 30;

    public Quantity {
        if (amount.signum() != 0 && Math.abs((long) amount.precision() - amount.scale()) > MAX_EXPONENT) {
            throw new ArithmeticException("a number must lie between 1e-30 and 1e30 in size");
        }
        amount = amount.round(PRECISION).stripTrailingZeros();
    }

    public static Quantity of(long amount) {
        return of(amount, Unit.NONE);
    }

    public static Quantity of(long amount, Unit unit) {
        return new Quantity(BigDecimal.valueOf(amount), unit);
    }

    public static Quantity of(double amount, Unit unit) {
        return new Quantity(BigDecimal.valueOf(amount), unit);
    }

    public Dimension dimension() {
        return unit.dimension();
    }

    /** The amount in the base unit of its dimension; see {@link Unit}. */
    public BigDecimal base() {
        return amount.multiply(unit.size());
    }

    public boolean isWhole() {
        return base().stripTrailingZeros().scale() <= 0;
    }

    public Quantity in(Unit other) {
        return fromBase(base(), other);
    }

    public Quantity negate() {
        return new Quantity(amount.negate(), unit);
    }

    /** Applies one of {@code + - * / div mod}. */
    public Quantity apply(String operator, Quantity other) {
        return switch (operator) {
            case "+" -> plus(other);
            case "-" -> plus(other.negate());
            case "*" -> times(other);
            case "/" -> over(other);
            case "div" -> floorQuotient(operator, other);
            case "mod" -> plus(other.times(floorQuotient(operator, other)).negate());
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private Quantity floorQuotient(String operator, Quantity divisor) {
        for (Quantity operand : List.of(this, divisor)) {
            if (operand.unit != Unit.NONE || !operand.isWhole()) {
                throw new ArithmeticException(
                        "`%s` takes whole numbers without a unit, but is given %s".formatted(operator, operand));
            }
        }
        if (divisor.amount.signum() == 0) {
            throw new ArithmeticException("cannot divide by zero");
        }
        return new Quantity(amount.divide(divisor.amount, 0, RoundingMode.FLOOR), Unit.NONE);
    }

    public Quantity plus(Quantity other) {
        if (dimension() != other.dimension()) {
            throw mismatch("add or subtract", "and", other);
        }
        return fromBase(base().add(other.base()), unit);
    }

    public Quantity times(Quantity other) {
        BigDecimal product = base().multiply(other.base());
        if (other.dimension() == Dimension.SCALAR) {
            return fromBase(product, unit);
        }
        if (dimension() == Dimension.SCALAR) {
            return fromBase(product, other.unit);
        }
        if (EnumSet.of(dimension(), other.dimension()).equals(EnumSet.of(Dimension.RATE, Dimension.TIME))) {
            return fromBase(product, Unit.BYTES);
        }
        throw mismatch("multiply", "by", other);
    }

    public Quantity over(Quantity other) {
        if (other.amount.signum() == 0) {
            throw new ArithmeticException("cannot divide by zero");
        }
        return fromBase(base().divide(other.base(), PRECISION), quotientUnit(other));
    }

    private Unit quotientUnit(Quantity divisor) {
        if (divisor.dimension() == Dimension.SCALAR) {
            return unit;
        }
        if (divisor.dimension() == dimension()) {
            return Unit.NONE;
        }
        if (dimension() == Dimension.DATA && divisor.dimension() == Dimension.TIME) {
            return Unit.GIGABITS_PER_SECOND;
        }
        if (dimension() == Dimension.DATA && divisor.dimension() == Dimension.RATE) {
            return Unit.NANOSECONDS;
        }
        throw mismatch("divide", "by", divisor);
    }

    private ArithmeticException mismatch(String verb, String joint, Quantity other) {
        return new ArithmeticException("cannot %s %s %s %s"
                .formatted(verb, dimension().noun(), joint, other.dimension().noun()));
    }

    private static Quantity fromBase(BigDecimal base, Unit unit) {
        // Dividing to 34 digits takes microseconds, and a range may hold a million plain numbers.
        boolean isBaseUnit = unit.size().compareTo(BigDecimal.ONE) == 0;
        return new Quantity(isBaseUnit ? base : base.divide(unit.size(), PRECISION), unit);
    }

    /** Meaningful within one dimension only. */
    @Override
    public int compareTo(Quantity other) {
        return base().compareTo(other.base());
    }

    @Override
    public String toString() {
        return amount.toPlainString() + unit.suffix(amount);
    }
}
