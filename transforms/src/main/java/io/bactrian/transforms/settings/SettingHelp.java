package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds what a setting means. The help of {@code kingdee.target.brake} is that of the longest end of its path that has any, here
 * {@code target.brake}. So a shared key is explained once.
 *
 * @param path empty for a part that has no help, such as an outside connector's
 */
public record SettingHelp(Language language, List<String> path) {
    /** The part that every vendor's sources, targets and look-ups share. */
    public static final String VENDOR = "vendor";

    public static final String VENDOR_FILE = "api";

    /** @param part such as {@code scenario} or {@code kingdee.target} */
    public static SettingHelp of(Language language, String part) {
        return new SettingHelp(language, language.help(part).isPresent() ? List.of(part.split("\\.", -1)) : List.of());
    }

    public SettingHelp inside(String key) {
        return path.isEmpty()
                ? this
                : new SettingHelp(
                        language, Stream.concat(path.stream(), Stream.of(key)).toList());
    }

    /** In the bundle. */
    public Optional<String> key() {
        List<String> ends = new ArrayList<>(IntStream.range(0, path.size())
                .mapToObj(start -> String.join(".", path.subList(start, path.size())))
                .toList());
        if (path.size() > 1 && (path.get(0).equals(VENDOR) || path.get(0).equals(VENDOR_FILE))) {
            // There, method and params are the vendor's, and not HTTP's.
            ends.add(path.size() - 1, VENDOR + "." + path.get(path.size() - 1));
        }
        return ends.stream().filter(end -> language.help(end).isPresent()).findFirst();
    }

    public Optional<String> text() {
        return key().flatMap(language::help);
    }
}
