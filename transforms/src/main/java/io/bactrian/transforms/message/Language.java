package io.bactrian.transforms.message;

import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** A language that people are spoken to in, with its resource bundle. */
public enum Language {
    ENGLISH("en", Locale.ROOT),
    CHINESE("zh-CN", Locale.SIMPLIFIED_CHINESE);

    private static final String BUNDLE = "io.bactrian.transforms.message.messages";

    private static final String HELP = "io.bactrian.transforms.message.help";

    private final String tag;
    private final Locale locale;

    Language(String tag, Locale locale) {
        this.tag = tag;
        this.locale = locale;
    }

    /** Such as zh, zh-CN, zh_CN or en-US. */
    public static Optional<Language> find(String tag) {
        return Stream.of(values())
                .filter(language -> tag.matches("(?is)" + language.tag.substring(0, 2) + "([-_,;].*)?"))
                .findFirst();
    }

    public String tag() {
        return tag;
    }

    public Locale locale() {
        return locale;
    }

    /** The machine's, if it is one of these. */
    public static Language ofHost() {
        return find(System.getProperty("user.language", "")).orElse(ENGLISH);
    }

    /** What a setting or a function means. */
    public Optional<String> help(String key) {
        ResourceBundle help = ResourceBundle.getBundle(HELP, locale);
        return help.containsKey(key) ? Optional.of(help.getString(key)) : Optional.empty();
    }

    ResourceBundle bundle() {
        return ResourceBundle.getBundle(BUNDLE, locale);
    }
}
