package io.bactrian.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.app.console.web.ConsoleContext;
import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleRoute;
import io.bactrian.app.console.web.ConsoleSession;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.PageLayout;
import io.bactrian.app.console.web.SignInPage;
import io.bactrian.connectors.WebhookSource;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.vertx.core.Handler;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import j2html.Config;
import j2html.rendering.FlatHtml;
import j2html.tags.DomContent;
import j2html.utils.EscapeUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The console on its HTTP port. All text is escaped, and cleared of secrets, in one place. */
public final class ConsoleRouter {
    private static final String LANGUAGE = "bactrian-language";

    /** The script sends it when it refreshes a page or tries a value. */
    private static final String FROM_SCRIPT = "X-Requested-With";

    private final ConsoleContext console;
    private final List<ConsoleRoute> routes = ConsoleRoutes.all();
    private final ConsoleDispatcher dispatcher = new ConsoleDispatcher();
    private final Config escaping;

    public ConsoleRouter(ConsoleContext console) {
        this.console = console;
        this.escaping = Config.defaults()
                .withTextEscaper(
                        text -> EscapeUtil.escape(console.project().secrets().mask(text)));
    }

    /** It takes every address that the router does not have yet. */
    public void mount(Router router, Supplier<String> metrics) {
        router.route()
                .handler(ConsoleRouter::protect)
                .failureHandler(context -> context.response()
                        .setStatusCode(context.statusCode() / 100 == 4 ? context.statusCode() : 400)
                        .end());
        router.post().handler(BodyHandler.create(false).setBodyLimit(WebhookSource.MOST_BYTES));
        router.post("/login").blockingHandler(this::signIn, false);
        router.get("/login").handler(context -> redirect(context, "/"));
        router.get("/metrics")
                .blockingHandler(
                        signedIn((context, session) -> context.response()
                                .putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
                                .end(metrics.get())),
                        false);
        router.route().blockingHandler(signedIn(this::answer), false);
    }

    private static void protect(RoutingContext context) {
        context.response()
                .putHeader("Content-Security-Policy", PageLayout.POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cache-Control", "no-store")
                .putHeader("Referrer-Policy", "no-referrer");
        context.next();
    }

    private Handler<RoutingContext> signedIn(BiConsumer<RoutingContext, ConsoleSession> handler) {
        return context -> console.auth()
                .session(context)
                .ifPresentOrElse(
                        session -> handler.accept(context, session),
                        () -> askToSignIn(
                                context,
                                isPost(context) ? Map.of("", Message.of("console.sign-in-has-ended")) : Map.of()));
    }

    private static boolean isPost(RoutingContext context) {
        return context.request().method().equals(HttpMethod.POST);
    }

    private static String typed(RoutingContext context, String name) {
        return isPost(context)
                ? Objects.toString(context.request().getFormAttribute(name), "").strip()
                : "";
    }

    private void signIn(RoutingContext context) {
        try {
            if (typed(context, "token").isEmpty()
                    && !console.ledger().users().all().isEmpty()) {
                console.auth().signIn(context, typed(context, "name"), typed(context, "password"));
            } else {
                console.auth().signInWithToken(context, typed(context, "token"));
            }
            redirect(context, pageAskedFor(context));
        } catch (FieldException e) {
            askToSignIn(context, e.byField());
        }
    }

    private void askToSignIn(RoutingContext context, Map<String, Message> errors) {
        context.response().setStatusCode(401).putHeader("WWW-Authenticate", "Bearer");
        String name = context.normalizedPath().equals("/login") ? typed(context, "name") : "";
        send(
                context,
                new SignInPage(language(context), pageAskedFor(context), name, errors)
                        .render(!console.ledger().users().all().isEmpty()));
    }

    /** Only one of ours, so that no link can lead from the sign-in to another site. */
    private String pageAskedFor(RoutingContext context) {
        String page = isPost(context) ? typed(context, Form.PAGE) : address(context);
        return page.matches("[!-~]+")
                        && routes.stream()
                                .anyMatch(route -> route.method().equals(HttpMethod.GET)
                                        && route.path().equals(StringUtils.substringBefore(page, "?")))
                ? page
                : "/";
    }

    private static String address(RoutingContext context) {
        return ConsoleRequest.url(
                context.normalizedPath(),
                context.queryParams().entries().stream()
                        .filter(pair -> !pair.getKey().equals("lang"))
                        .flatMap(pair -> Stream.of(URLEncoder.encode(pair.getKey(), UTF_8), pair.getValue()))
                        .toArray());
    }

    /** The one that was last chosen, else the project's if that is not English, else the browser's. */
    private Language language(RoutingContext context) {
        Optional<Language> chosen =
                context.queryParam("lang").stream().findFirst().flatMap(Language::find);
        chosen.ifPresent(language -> context.response()
                .addCookie(Cookie.cookie(LANGUAGE, language.tag())
                        .setPath("/")
                        .setMaxAge(Duration.ofDays(365).toSeconds())));
        return chosen.or(() -> Optional.ofNullable(context.request().getCookie(LANGUAGE))
                        .map(Cookie::getValue)
                        .flatMap(Language::find))
                .or(() -> Optional.of(console.project().language()).filter(own -> own != Language.ENGLISH))
                .or(() -> Optional.ofNullable(context.request().getHeader("Accept-Language"))
                        .flatMap(Language::find))
                .orElse(Language.ENGLISH);
    }

    private void answer(RoutingContext context, ConsoleSession session) {
        ConsoleRequest request = new ConsoleRequest(
                console,
                routes,
                session,
                language(context),
                address(context),
                context.request().params(),
                Optional.empty());
        ConsoleDispatcher.Answer answer = dispatcher.answer(context.request().method(), request);
        context.response().setStatusCode(answer.status());
        if (answer.response() instanceof ConsoleResponse.Screen screen) {
            List<ConsoleResponse.Notice> notices = new ArrayList<>();
            if (context.request().getHeader(FROM_SCRIPT) == null) {
                Stream.generate(session.notices()::poll)
                        .takeWhile(Objects::nonNull)
                        .distinct()
                        .forEach(notices::add);
            }
            answer.refusal().ifPresent(words -> notices.add(new ConsoleResponse.Notice(Tone.BAD, words, "")));
            send(context, PageLayout.around(answer.request(), screen, notices));
        } else if (answer.response() instanceof ConsoleResponse.Fragment fragment) {
            send(context, fragment.content());
        } else if (answer.response() instanceof ConsoleResponse.Redirect redirect) {
            session.notices()
                    .add(new ConsoleResponse.Notice(redirect.tone(), redirect.words(), request.value(Form.ID)));
            if (request.path().equals("/logout")) {
                console.auth().signOut(context);
            }
            redirect(context, redirect.url());
        } else if (answer.response() instanceof ConsoleResponse.Csv csv) {
            attachment(context, csv.name()).end(csv.text());
        } else if (answer.response() instanceof ConsoleResponse.Download download) {
            attachment(context, String.valueOf(download.file().getFileName()))
                    .sendFile(download.file().toAbsolutePath().toString());
        }
    }

    private static HttpServerResponse attachment(RoutingContext context, String name) {
        return context.response()
                .putHeader(
                        "Content-Type",
                        name.endsWith(".csv")
                                ? "text/csv; charset=utf-8"
                                : "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
                .putHeader(
                        "Content-Disposition",
                        "attachment; filename*=UTF-8''"
                                + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
    }

    private static void redirect(RoutingContext context, String url) {
        context.response().setStatusCode(303).putHeader("Location", url).end();
    }

    private void send(RoutingContext context, DomContent content) {
        try {
            context.response()
                    .putHeader("Content-Type", "text/html; charset=utf-8")
                    .end(content.render(FlatHtml.inMemory(escaping)).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
