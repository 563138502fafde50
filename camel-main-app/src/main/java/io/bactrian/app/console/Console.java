package io.bactrian.app.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Hook;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.LedgerException;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Route;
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
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The console's addresses, behind its gate. All text is escaped, and cleared of secrets, in one place. */
public final class Console {
    private static final Logger LOG = LoggerFactory.getLogger(Console.class);
    private static final String LANGUAGE = "bactrian-language";

    private interface Handler {
        Answer handle(Visit visit) throws IOException;
    }

    private final Backstage backstage;
    private final Gate gate;
    private final Config escaping;

    public Console(Backstage backstage, Gate gate) {
        this.backstage = backstage;
        this.gate = gate;
        this.escaping = Config.defaults()
                .withTextEscaper(
                        text -> EscapeUtil.escape(backstage.project().secrets().mask(text)));
    }

    /** Whatever is added to the router after this is behind the gate too. */
    public void mount(Router router) {
        router.route()
                .handler(Console::protect)
                .failureHandler(context -> context.response()
                        .setStatusCode(context.statusCode() / 100 == 4 ? context.statusCode() : 400)
                        .end());
        router.post().handler(BodyHandler.create(false).setBodyLimit(Hook.MOST_BYTES));
        router.post("/login").handler(this::signIn);
        router.route().handler(this::guard);
        router.get("/console.js")
                .handler(context -> context.response()
                        .putHeader("Content-Type", "text/javascript; charset=utf-8")
                        .end(Frame.SCRIPT));

        ReconcilePage reconcile = new ReconcilePage();
        Specimens specimens = new Specimens(backstage);
        on(router.get("/"), visit -> new OverviewPage(visit).show());
        on(router.get("/scenario"), visit -> new ScenarioPage(visit).show());
        on(router.get("/mapping.csv"), visit -> new ScenarioPage(visit).download());
        on(router.get("/search"), visit -> new SearchPage(visit).show());
        on(router.get("/letters"), visit -> new LettersPage(visit).show());
        on(router.get("/calls"), visit -> new CallsPage(visit).show());
        on(router.post("/calls"), visit -> new CallsPage(visit).call());
        on(router.get("/reconcile"), reconcile::show);
        on(router.post("/reconcile"), reconcile::start);
        on(router.get("/reconcile.csv"), reconcile::download);
        on(router.get("/mapping"), visit -> new EditorPage(visit, specimens).show());
        on(router.post("/mapping"), visit -> new EditorPage(visit, specimens).save());
        on(router.post("/mapping/try"), visit -> new EditorPage(visit, specimens).attempt());
        on(router.post("/run"), visit -> new Actions(visit).run());
        on(router.post("/backfill"), visit -> new Actions(visit).backfill());
        on(router.post("/pause"), visit -> new Actions(visit).pause(true));
        on(router.post("/resume"), visit -> new Actions(visit).pause(false));
        on(router.post("/replay"), visit -> new Actions(visit).replay());
        on(router.post("/discard"), visit -> new Actions(visit).discard());
        on(router.get("/login"), visit -> new Answer.Redirect("/", ""));
        on(router.post("/logout"), visit -> {
            gate.signOut(visit.context());
            return new Answer.Redirect("/", "");
        });
    }

    private static void protect(RoutingContext context) {
        context.response()
                .putHeader("Content-Security-Policy", Frame.POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cache-Control", "no-store")
                .putHeader("Referrer-Policy", "no-referrer");
        context.next();
    }

    private void signIn(RoutingContext context) {
        if (gate.signIn(context)) {
            redirect(context, "/");
        } else {
            demandToken(context, true);
        }
    }

    private void guard(RoutingContext context) {
        if (!gate.hasToken(context) && gate.pass(context).isEmpty()) {
            demandToken(context, false);
        } else if (context.request().method().equals(HttpMethod.GET) || gate.isGenuine(context)) {
            context.next();
        } else {
            context.fail(403);
        }
    }

    /** A page that is refreshing itself must not go on showing old figures. */
    private void demandToken(RoutingContext context, boolean refused) {
        context.response()
                .setStatusCode(401)
                .putHeader("WWW-Authenticate", "Bearer")
                .putHeader("HX-Refresh", "true");
        send(context, Frame.signIn(visit(context), refused));
    }

    /** In the language that was last chosen, else the project's if that is not English, else the browser's. */
    private Visit visit(RoutingContext context) {
        Optional<Language> chosen =
                context.queryParam("lang").stream().findFirst().flatMap(Language::find);
        chosen.ifPresent(language -> context.response()
                .addCookie(Cookie.cookie(LANGUAGE, language.tag())
                        .setPath("/")
                        .setMaxAge(Duration.ofDays(365).toSeconds())));
        Language language = chosen.or(
                        () -> Optional.ofNullable(context.request().getCookie(LANGUAGE))
                                .map(Cookie::getValue)
                                .flatMap(Language::find))
                .or(() -> Optional.of(backstage.project().language()).filter(own -> own != Language.ENGLISH))
                .or(() -> Optional.ofNullable(context.request().getHeader("Accept-Language"))
                        .flatMap(Language::find))
                .orElse(Language.ENGLISH);
        return new Visit(
                backstage,
                context,
                language,
                gate.pass(context).map(Gate.Pass::proof).orElse(""));
    }

    private void on(Route route, Handler handler) {
        route.blockingHandler(
                context -> {
                    Visit visit = visit(context);
                    answer(visit, attempt(handler, visit));
                },
                false);
    }

    private static Answer attempt(Handler handler, Visit visit) {
        try {
            return handler.handle(visit);
        } catch (ConfigException | RecordException e) {
            return problem(visit, 400, Message.from(e));
        } catch (LedgerException | FatalFailure | TransientFailure e) {
            return problem(visit, 503, Message.from(e));
        } catch (IOException | RuntimeException e) {
            LOG.error("a page of the console failed", e);
            return problem(visit, 500, Message.of("label.something-unexpected-went-wrong"));
        }
    }

    private static Answer problem(Visit visit, int status, Message words) {
        visit.context().response().setStatusCode(status);
        return new Answer.Screen(
                visit.t("label.could-not-done"),
                Widgets.card(
                        visit.t("label.could-not-done"),
                        each(visit.say(words).lines().map(line -> p(line).withClass("bad")))));
    }

    private void answer(Visit visit, Answer answer) {
        RoutingContext context = visit.context();
        Queue<String> news = gate.pass(context)
                .filter(any -> context.request().getHeader("HX-Request") == null)
                .map(Gate.Pass::news)
                .orElseGet(ArrayDeque::new);
        if (answer instanceof Answer.Screen screen) {
            send(
                    context,
                    Frame.around(
                            visit,
                            screen,
                            Stream.generate(news::poll)
                                    .takeWhile(Objects::nonNull)
                                    .filter(words -> !words.isEmpty())
                                    .toList()));
        } else if (answer instanceof Answer.Fragment fragment) {
            send(context, fragment.content());
        } else if (answer instanceof Answer.Redirect redirect) {
            news.add(redirect.news());
            redirect(context, redirect.url());
        } else if (answer instanceof Answer.Csv csv) {
            attachment(context, csv.name()).end(csv.text());
        } else if (answer instanceof Answer.Download download) {
            attachment(context, download.name())
                    .sendFile(download.file().toAbsolutePath().toString());
        }
    }

    private static HttpServerResponse attachment(RoutingContext context, String name) {
        return context.response()
                .putHeader("Content-Type", "text/csv; charset=utf-8")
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
