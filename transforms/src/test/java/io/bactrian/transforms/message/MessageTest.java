package io.bactrian.transforms.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
    private static final Message REASON =
            Message.text("erp: ", Message.of("step.lookup-failed", "s.yaml:3", "shop", Message.text("店铺 {0} $1")));

    @Test
    void aStoredMessageReadsInEitherLanguageAndItsArgumentsStayAsTheyAre() {
        Message stored = Message.fromStored(REASON.toStored());

        assertThat(stored).isEqualTo(REASON).hasToString("erp: s.yaml:3: lookup shop: 店铺 {0} $1");
        assertThat(stored.in(Language.CHINESE)).isEqualTo("erp: s.yaml:3: 查找 shop：店铺 {0} $1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\u001f[\"gone.code\"]", "\u001f[\"step.lookup-failed\"]", "\u001fnot JSON"})
    void whatAnotherVersionStoredShowsInItsEnglish(String codes) {
        assertThat(Message.fromStored("it was refused" + codes).in(Language.CHINESE))
                .isEqualTo("it was refused");
    }

    @Test
    void aVendorsWordsCannotPassForCodes() {
        assertThat(Message.fromStored(Message.text("no\u001f[\"state.ok\"]").toStored())
                        .has("state."))
                .isFalse();
    }
}
