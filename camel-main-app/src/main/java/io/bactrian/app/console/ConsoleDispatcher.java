package io.bactrian.app.console;

import static j2html.TagCreator.p;

import io.bactrian.app.console.web.ConsoleAuth;
import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleRoute;
import io.bactrian.app.console.web.FailureTranslator;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.console.web.RepeatedPosts;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands a signed-in request to its route, if the user may use that. A form that fails is shown again, on its own page. */
final class ConsoleDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleDispatcher.class);

    /**
     * @param request of the page that is shown
     * @param refusal why the form on it was not done
     */
    record Answer(int status, ConsoleRequest request, ConsoleResponse response, Optional<Message> refusal) {}

    private final RepeatedPosts posts = new RepeatedPosts();

    Answer answer(HttpMethod method, ConsoleRequest request) {
        Optional<ConsoleRoute> route = request.route(method, request.path());
        if (route.isEmpty()) {
            return problem(request, 404, Message.of("console.no-such-page"));
        }
        boolean isPost = method.equals(HttpMethod.POST);
        if (isPost && !ConsoleAuth.isGenuine(request.session(), request.value(Form.PROOF))) {
            return refuse(request, 403, Message.of("console.page-is-stale"), Map.of());
        }
        if (!request.may(method, request.path())) {
            return refuse(
                    request,
                    403,
                    Message.of(
                            "console.needs-role",
                            Message.state(route.get().role()),
                            Message.state(request.session().role())),
                    Map.of());
        }
        try {
            return new Answer(
                    200,
                    request,
                    isPost
                            ? posts.once(request, route.get())
                            : route.get().handler().handle(request),
                    Optional.empty());
        } catch (FieldException e) {
            Message words = Message.of("console.see-marked-fields");
            return isPost
                    ? refuse(
                            request,
                            FailureTranslator.status(e),
                            request.formPage().isPresent() ? words : e.message(),
                            e.byField())
                    : showAgain(request.showingAgain(request.page(), e.byField()), FailureTranslator.status(e), words);
        } catch (IOException | RuntimeException e) {
            log(e);
            return refuse(request, FailureTranslator.status(e), FailureTranslator.words(e), Map.of());
        }
    }

    private static Answer refuse(ConsoleRequest request, int status, Message words, Map<String, Message> byField) {
        return request.formPage()
                .map(page -> request.showingAgain(page, byField))
                .filter(again -> again.may(HttpMethod.GET, again.path()))
                .map(again -> showAgain(again, status, words))
                .orElseGet(() -> problem(request, status, words));
    }

    private static Answer showAgain(ConsoleRequest page, int status, Message words) {
        try {
            ConsoleResponse response = page.route(HttpMethod.GET, page.path())
                    .orElseThrow()
                    .handler()
                    .handle(page);
            return response instanceof ConsoleResponse.Screen
                    ? new Answer(status, page, response, Optional.of(words))
                    : problem(page, status, words);
        } catch (IOException | RuntimeException e) {
            log(e);
            return problem(page, status, e instanceof FieldException wrong ? wrong.message() : words);
        }
    }

    private static void log(Exception failure) {
        if (!(failure instanceof MessageException)) {
            LOG.error("a page of the console failed", failure);
        }
    }

    private static Answer problem(ConsoleRequest request, int status, Message words) {
        String title = request.t("label.could-not-done");
        DomContent card = HtmlWidgets.card(
                title,
                HtmlWidgets.remark(Tone.BAD, request.say(words)),
                p(HtmlWidgets.link(request.t("label.overview"), "/")));
        // Its address may be a form's, which cannot be opened again.
        ConsoleRequest shown = request.route(HttpMethod.GET, request.path()).isPresent()
                ? request
                : request.showingAgain("/", Map.of());
        return new Answer(status, shown, new ConsoleResponse.Screen(title, card), Optional.empty());
    }
}
