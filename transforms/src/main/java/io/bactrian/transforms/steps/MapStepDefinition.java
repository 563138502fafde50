package io.bactrian.transforms.steps;

import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code map} step as it is written, for people and for checks.
 *
 * @param list the field whose lines it maps, if it stands in an {@code each}
 */
public record MapStepDefinition(
        FileLocation location, Optional<String> list, List<Line> lines, AllowedNames allowedNames) {
    private static final Pattern NEARLY_AN_EXPRESSION =
            Pattern.compile("(?:[$＄￥] ?[(（｛]?|(?:[#＄￥]|\\$ )?\\{\\{?) ?([\\p{L}_][\\p{L}\\w]*) ?[)）｝}]*");

    /** The field that a text such as {@code $name} may have been meant to read. */
    public static Optional<String> fieldMeantBy(String text) {
        Matcher slip = NEARLY_AN_EXPRESSION.matcher(text);
        return slip.matches() ? Optional.of(slip.group(1)) : Optional.empty();
    }

    /** @param name dotted */
    public record Line(String name, Settings value) {}

    MapStepDefinition within(String field) {
        return new MapStepDefinition(location, list.or(() -> Optional.of(field)), lines, allowedNames);
    }

    /** The field of the result that is given the lines of another mapping, just as they are. */
    public Optional<String> fieldFilledBy(MapStepDefinition inner) {
        return lines.stream()
                .filter(line -> inner.list.isPresent() && !line.value.isList() && !line.value.isMapping())
                .filter(line -> line.value.source().replace(" ", "").equals("${" + inner.list.orElseThrow() + "}"))
                .map(Line::name)
                .findFirst();
    }
}
