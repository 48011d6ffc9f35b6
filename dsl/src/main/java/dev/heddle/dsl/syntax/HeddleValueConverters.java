package dev.heddle.dsl.syntax;

import com.google.inject.Inject;
import org.eclipse.xtext.conversion.IValueConverter;
import org.eclipse.xtext.conversion.ValueConverter;
import org.eclipse.xtext.conversion.impl.AbstractDeclarativeValueConverterService;
import org.eclipse.xtext.conversion.impl.STRINGValueConverter;

/** Strings lose their quotes and escapes. Names and numbers stay as written. */
public class HeddleValueConverters extends AbstractDeclarativeValueConverterService {
    private final STRINGValueConverter strings;

    @Inject
    public HeddleValueConverters(STRINGValueConverter strings) {
        this.strings = strings;
    }

    @ValueConverter(rule = "STRING")
    public IValueConverter<String> string() {
        return strings;
    }
}
