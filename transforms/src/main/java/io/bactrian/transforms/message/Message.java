package io.bactrian.transforms.message;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.util.StdConverter;
import io.bactrian.transforms.data.Json;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Words for people: a code of the resource bundles, with its arguments. It is put into a language only as it is shown, so one
 * dead letter reads in either. As a text, and in JSON, it is in English.
 *
 * @param code empty for one that is only its arguments, one after another
 * @param arguments texts, which are never translated, and other messages
 */
public record Message(String code, List<Object> arguments) {
    private static final Pattern CODE = Pattern.compile("[a-z]+\\.[a-z0-9-]+");

    public static final Message NONE = text("");

    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)(?:\\|([^|}]*)\\|([^|}]*))?}");

    /** The code of words that bring their own translation. */
    private static final String TRANSLATED = "translated";

    /** In a stored message, between its English and its codes. */
    private static final String SEPARATOR = "\u001f";

    /** @param code or else plain words, as a connector with no bundle gives them */
    public static Message of(String code, @Nullable Object... arguments) {
        if (arguments.length == 0 && !code.isEmpty() && !CODE.matcher(code).matches()) {
            return text(code);
        }
        Stream<Object> parts =
                Stream.of(arguments).map(value -> value instanceof Message ? value : String.valueOf(value));
        return new Message(code, parts.toList());
    }

    /** Words that need no translation, such as a vendor's or a name, and any messages between them. */
    public static Message text(@Nullable Object... parts) {
        Message all = of("", parts);
        return all.isPlain() ? new Message("", List.of(all.toString())) : all;
    }

    /** Words from a file, such as a vendor's. */
    public static Message translated(String english, String chinese) {
        return new Message(TRANSLATED, List.of(english, chinese));
    }

    public static Message join(Object separator, Collection<?> parts) {
        return text(parts.stream()
                .flatMap(part -> Stream.of(separator, part))
                .skip(1)
                .toArray());
    }

    /** The word for a state, such as a record's or a scenario's. */
    public static Message state(Enum<?> value) {
        return of("state." + value.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    public static Message from(Throwable failure) {
        return failure instanceof MessageException known ? known.message() : text(failure.getMessage());
    }

    private boolean isPlain() {
        return code.isEmpty()
                && arguments.stream().allMatch(part -> !(part instanceof Message inner) || inner.isPlain());
    }

    public boolean isEmpty() {
        return equals(NONE);
    }

    /** Whether it, or any message in it, has a code that begins so. */
    public boolean has(String start) {
        return code.startsWith(start)
                || arguments.stream().anyMatch(part -> part instanceof Message inner && inner.has(start));
    }

    /** With each text in it changed, as when secrets are masked. */
    public Message mapTexts(UnaryOperator<String> change) {
        Stream<Object> changed = arguments.stream()
                .map(part -> part instanceof Message inner ? inner.mapTexts(change) : change.apply(part.toString()));
        return new Message(code, changed.toList());
    }

    public String in(Language language) {
        List<String> values = arguments.stream()
                .map(part -> part instanceof Message inner ? inner.in(language) : part.toString())
                .toList();
        if (code.equals(TRANSLATED)) {
            return values.get(language == Language.CHINESE ? 1 : 0);
        }
        return code.isEmpty()
                ? String.join("", values)
                : ARGUMENT.matcher(language.bundle().getString(code)).replaceAll(gap -> {
                    String value = values.get(Integer.parseInt(gap.group(1)));
                    return Matcher.quoteReplacement(
                            gap.group(2) == null ? value : gap.group(value.equals("1") ? 2 : 3));
                });
    }

    @JsonValue
    @Override
    public String toString() {
        return in(Language.ENGLISH);
    }

    /** Its English, and then its codes and arguments in JSON. A later version that lacks a code can still show the English. */
    public String toStored() {
        return toString().replace(SEPARATOR, " ") + (isPlain() ? "" : SEPARATOR + Json.write(toList()));
    }

    private List<Object> toList() {
        return Stream.concat(
                        Stream.of(code),
                        arguments.stream().map(part -> part instanceof Message inner ? inner.toList() : part))
                .toList();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Message fromStored(String stored) {
        String english = StringUtils.substringBefore(stored, SEPARATOR);
        try {
            Message coded = english.equals(stored)
                    ? text(stored)
                    : fromList((List<?>) requireNonNull(Json.reread(stored.substring(english.length() + 1))));
            return coded.in(Language.ENGLISH).isEmpty() ? NONE : coded;
        } catch (RuntimeException notOurs) {
            return text(english);
        }
    }

    private static Message fromList(List<?> list) {
        Stream<Object> parts =
                list.stream().skip(1).map(part -> part instanceof List<?> inner ? fromList(inner) : part.toString());
        return new Message(list.get(0).toString(), parts.toList());
    }

    /** For a field that is written as JSON to be read again. */
    public static final class AsStored extends StdConverter<Message, String> {
        @Override
        public String convert(Message message) {
            return message.toStored();
        }
    }
}
