package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the records for which a condition is true. */
final class Filter implements Step {
    private final Settings setting;
    private final Template condition;

    Filter(Settings setting, Vocabulary vocabulary) {
        String source = setting.source().strip();
        if (!source.startsWith("${") || !source.endsWith("}") || source.matches("(?s)[^'\"]*}[^'\"]*\\$\\{.*")) {
            throw setting.error(Message.of("step.must-one-expression-whole"));
        }
        this.setting = setting;
        this.condition = Template.compile(setting, vocabulary.where(Vocabulary.Fields.REQUIRED));
    }

    @Override
    public List<Piece> apply(List<Piece> pieces, Lookups lookups) {
        pieces.forEach(piece -> piece.attempt(() -> {
            if (!keeps(piece.scope())) {
                piece.drop();
            }
        }));
        return pieces;
    }

    private boolean keeps(Scope scope) {
        Object verdict = condition.evaluate(scope);
        try {
            return Values.truth(verdict);
        } catch (RecordException e) {
            throw new RecordException(Message.text(setting.location(), ": filter: ", e.reason()));
        }
    }

    @Override
    public Stream<Template> templates() {
        return Stream.of(condition);
    }
}
