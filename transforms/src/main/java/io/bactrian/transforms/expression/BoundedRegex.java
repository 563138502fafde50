package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches a user's pattern in a bounded number of steps. Java's matcher has no limit, and (a+)+b would never end. */
final class BoundedRegex {
    private static final long STEPS = 5_000_000;
    private static final long STEPS_PER_CHARACTER = 200;

    private BoundedRegex() {}

    static Pattern compile(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new RecordException("expression.not-regular-expression", pattern, e.getDescription());
        }
    }

    static boolean matches(String text, String pattern) {
        try {
            return compile(pattern).matcher(new CountedText(text, pattern)).matches();
        } catch (StackOverflowError e) {
            throw tooManySteps(pattern);
        }
    }

    private static RecordException tooManySteps(String pattern) {
        return new RecordException("expression.pattern-takes-too-many", pattern);
    }

    private static final class CountedText implements CharSequence {
        private final String text;
        private final String pattern;
        private long stepsLeft;

        CountedText(String text, String pattern) {
            this.text = text;
            this.pattern = pattern;
            this.stepsLeft = STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw tooManySteps(pattern);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
