package io.bactrian.transforms.settings;

import io.bactrian.transforms.message.Message;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The cure for a name that is not one of the known ones. */
public final class SpellingSuggester {
    private static final LevenshteinDistance TWO_SLIPS = new LevenshteinDistance(2);

    private SpellingSuggester() {}

    public static Optional<String> nearest(String wrong, Collection<String> known) {
        return known.stream()
                .filter(name -> distance(wrong, name) >= 0)
                .min(Comparator.comparingInt(name -> distance(wrong, name)));
    }

    /** For names that are too many to list. */
    public static Optional<String> nearestHoweverFar(String wrong, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(name -> LevenshteinDistance.getDefaultInstance()
                        .apply(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT))));
    }

    public static Message suggest(String wrong, Collection<String> known) {
        Message otherwise = known.isEmpty()
                ? Message.of("settings.none-yet")
                : Message.of("settings.use-one-of", String.join(", ", known));
        return nearest(wrong, known)
                .map(name -> Message.of("settings.did-you-mean", name))
                .orElse(otherwise);
    }

    /**
     * Whether a field's name looks like a slip for another. Records have many short or numbered names that are alike, so
     * this asks for more than {@link #nearest} does.
     */
    public static boolean isSlipFor(String wrong, String name) {
        String left = wrong.toLowerCase(Locale.ROOT).replace("_", "");
        String right = name.toLowerCase(Locale.ROOT).replace("_", "");
        if (left.equals(right) || left.replaceAll("\\d", "").equals(right.replaceAll("\\d", ""))) {
            return left.equals(right);
        }
        int slips = distance(left, right);
        int length = Math.max(left.length(), right.length());
        // Two Chinese characters are a whole word.
        boolean isWord = length > 2 || (length == 2 && Character.isIdeographic(right.charAt(0)));
        return (isWord && isOneSlipFor(left, right)) || (length > 5 && slips == 2);
    }

    /** One letter is wrong, missing or extra, or two have changed places. */
    public static boolean isOneSlipFor(String wrong, String name) {
        int slips = distance(wrong, name);
        return slips == 0 || slips == 1 || (slips == 2 && Arrays.equals(sortedLetters(wrong), sortedLetters(name)));
    }

    private static int[] sortedLetters(String word) {
        return word.chars().sorted().toArray();
    }

    private static int distance(String left, String right) {
        return TWO_SLIPS.apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    }
}
