package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.Outcome;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kingdee's verdict on one call. A batch is not atomic, so both lists can be filled. */
record ResponseStatus(boolean success, int code, List<Problem> problems, List<Entity> entities) {
    static final int SESSION_LOST = 1;
    static final int NO_PERMISSION = 2;
    static final int EXCEPTION = 4;
    static final int DATABASE = 6;

    static final int BAD_PARAMETER = 8;
    static final int NO_SUCH_FIELD = 9;
    static final int LOCKED = 13;
    static final int CALL_LIMIT = 14;

    /** No operation, form or licence, or a barred administrator: no record's fault. */
    static final Set<Integer> NEEDS_A_PERSON = Set.of(3, 5, 7, 15);

    private static final Pattern CONFLICT = Pattern.compile("冲突.{0,3}请稍");

    /** @param index the record's position in the call; an error of the whole call says 0 too */
    record Problem(int index, String message) {}

    record Entity(int index, String id, String number) {}

    /** Nothing if the reply is something else, such as a query's rows. */
    static Optional<ResponseStatus> in(JsonNode reply) {
        // ExecuteBillQuery wraps its error as the first cell of a row.
        JsonNode status = (reply.isArray() ? reply.path(0).path(0) : reply).at("/Result/ResponseStatus");
        if (!status.isObject()) {
            return Optional.empty();
        }
        List<Problem> problems = new ArrayList<>();
        for (JsonNode error : status.path("Errors")) {
            String message = error.path("Message").asText("").strip();
            problems.add(new Problem(error.path("DIndex").asInt(), message));
        }
        List<Entity> entities = new ArrayList<>();
        for (JsonNode saved : status.path("SuccessEntitys")) {
            String number = saved.path("Number").asText("");
            entities.add(
                    new Entity(saved.path("DIndex").asInt(), saved.path("Id").asText(""), number));
        }
        boolean success = status.path("IsSuccess").asText().equalsIgnoreCase("true");
        return Optional.of(new ResponseStatus(success, status.path("MsgCode").asInt(), problems, entities));
    }

    boolean mentions(Pattern pattern) {
        return pattern.matcher(words().toString()).find();
    }

    boolean failedWhole() {
        return !success && entities.isEmpty();
    }

    boolean namesUnknownField() {
        return !success && (code == NO_SUCH_FIELD || words().toString().contains("字段不存在"));
    }

    boolean namesUnknownForm() {
        return !success && words().toString().contains("业务对象不存在");
    }

    Message words() {
        return words(problems.stream());
    }

    /** What was said about one position, or all that was said if nothing names it. */
    Message wordsAbout(int index) {
        return blames(index) ? words(problems.stream().filter(problem -> problem.index() == index)) : words();
    }

    boolean blames(int index) {
        return problems.stream().anyMatch(problem -> problem.index() == index);
    }

    /** One MsgCode covers the whole call, so it speaks for a record only where no record's words do. */
    Outcome refusal(Message words, boolean saved) {
        boolean locked = CONFLICT.matcher(words.toString()).find() || (code == LOCKED && !mentions(CONFLICT));
        return locked ? new Outcome.Busy(words, saved) : new Outcome.Rejected(words, saved);
    }

    private Message words(Stream<Problem> chosen) {
        String words = chosen.map(Problem::message).distinct().collect(Collectors.joining("; "));
        return words.isEmpty() ? Message.of("kingdee.refused-no-message-msgcode", code) : Message.text(words);
    }
}
