package io.bactrian.connectors.kingdee;

import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.stream.Stream;

/** The ways into Kingdee's WebAPI. */
public enum KingdeeLoginMethod {
    /** LoginBySign: the secret itself never travels. */
    SIGN("sign"),
    /** LoginBySign on builds before 8.0.0.202205. */
    SIGN_SHA1("signSha1"),
    APP_SECRET("appSecret"),
    PASSWORD("password"),
    /** No session: each call is signed, as the vendor's SDKs do. */
    HEADER("header");

    private final String word;

    KingdeeLoginMethod(String word) {
        this.word = word;
    }

    static KingdeeLoginMethod of(Settings setting) {
        List<String> words = Stream.of(values()).map(login -> login.word).toList();
        return values()[words.indexOf(setting.oneOf(words.toArray(String[]::new)))];
    }
}
