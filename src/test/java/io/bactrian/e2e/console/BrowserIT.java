package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** The console in a real Chromium. */
@EnabledIfSystemProperty(named = "browser", matches = "true", disabledReason = "needs -Pbrowser")
class BrowserIT extends ConsoleProject {
    private static final String CUSTOMER = "field:FCustId.FNumber";

    private ChromeDriver browser;

    private static File program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is not on the PATH"));
    }

    @BeforeEach
    void openBrowser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1366,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    @AfterEach
    void closeBrowser() {
        browser.quit();
    }

    private void click(String words) {
        browser.findElement(By.xpath("//*[(self::a or self::button) and text()='" + words + "']"))
                .click();
    }

    private void sees(String... words) {
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(browser.findElement(By.tagName("main")).getText())
                                .contains(words));
    }

    private void find(String key) {
        browser.findElement(By.name("key")).sendKeys(key, Keys.ENTER);
        sees(key.toUpperCase(Locale.ROOT));
    }

    private void open(String path) {
        browser.get(origin + path);
        if (browser.getTitle().startsWith("Sign in")) {
            browser.findElement(By.name("token")).sendKeys(TOKEN, Keys.ENTER);
            browser.findElement(By.tagName("header"));
        }
    }

    private WebElement field(String name) {
        return browser.findElement(By.name(name));
    }

    private String value(String name) {
        return field(name).getDomProperty("value");
    }

    private void type(String name, String text) {
        field(name).sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
    }

    /** Waits for the page that it leads to. */
    private void go(Runnable step) {
        browser.executeScript("window.isOld = true");
        step.run();
        await().ignoreExceptions().until(() ->
                (Boolean) browser.executeScript("return !window.isOld && document.readyState == 'complete'"));
    }

    @Test
    void aRejectedOrderIsFoundMendedReplayedAndDelivered() throws Exception {
        serveWithRefusedOrder();
        String before = scenarioFile();
        open("/?lang=en");
        find("jy123");
        sees("dead", "As read", "FCustId.FNumber");

        go(() -> click("Edit the mapping"));
        sees("FCustId.FNumber * 客户");
        field(CUSTOMER).clear();
        field(CUSTOMER).click();
        click("shopcode");
        await().untilAsserted(() -> assertThat(field(CUSTOMER)
                        .findElement(By.xpath("ancestor::td/following-sibling::td"))
                        .getText())
                .isEqualTo("\"S0\""));
        go(() -> click("Save"));
        assertThat(scenarioFile()).isEqualTo(before.replace("${tradeNo}   #", "${shopcode}   #"));

        open("/search?key=JY123");
        field("note").sendKeys(MARKUP, Keys.ENTER);
        await().during(Duration.ofSeconds(1))
                .until(() -> command("runs", "--json").json().size() == 1);
        go(() -> new Actions(browser)
                .doubleClick(browser.findElement(By.xpath("//button[text()='Replay']")))
                .perform());
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(bills(ORDER)).containsExactly("JY123 C"));
        open("/search?key=JY123");
        go(() -> click("中文"));
        sees("已送达", MARKUP);
        assertThat(command("runs", "--json").json()).hasSize(2);
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .allMatch(entry -> entry.getMessage().contains("401"));
    }

    @Test
    void whatIsTypedInTheEditorOutlastsEveryChangeOfPage() throws Exception {
        serveWithRefusedOrder();
        open("/mapping?name=orders&lang=en");
        type(CUSTOMER, "${shopcode}");
        type("newName", "FNote");
        type("newValue", "单号 ${tradeNo} " + "很长".repeat(150));
        sees("很长".repeat(150));
        go(() -> click("Show"));
        go(() -> click("Lines (goodsDetail)"));
        go(() -> click("Head"));
        go(() -> click("中文"));
        go(() -> click("English"));
        assertThat(value(CUSTOMER)).isEqualTo("${shopcode}");

        browser.manage().deleteAllCookies();
        go(() -> click("Save"));
        sees("Your sign-in has ended");
        app.edit(ORDERS, "FExchangeRate: 1", "FExchangeRate: 2");
        go(() -> field("token").sendKeys(TOKEN, Keys.ENTER));
        go(() -> click("Save"));
        assertThat(scenarioFile()).contains("${shopcode}   #", "FExchangeRate: 2", "FNote: 单号");
        assertThat(value("newName")).isEmpty();
    }

    @Test
    void aPickGoesToTheChosenValue() throws Exception {
        serveWithRefusedOrder();
        open("/mapping?name=orders&lang=en");
        field("field:FBillTypeID.FNumber").click();
        while (!CUSTOMER.equals(browser.switchTo().activeElement().getDomAttribute("name"))) {
            browser.switchTo().activeElement().sendKeys(Keys.TAB);
        }
        new Actions(browser)
                .keyDown(Keys.CONTROL)
                .sendKeys("a")
                .keyUp(Keys.CONTROL)
                .perform();
        while (!"${shopcode}".equals(browser.switchTo().activeElement().getDomAttribute("data-pick"))) {
            new Actions(browser)
                    .keyDown(Keys.SHIFT)
                    .sendKeys(Keys.TAB)
                    .keyUp(Keys.SHIFT)
                    .perform();
        }
        new Actions(browser).sendKeys(Keys.ENTER).perform();
        field("newName").sendKeys("FNote");
        click("tradeNo");
        assertThat(Stream.of("field:FBillTypeID.FNumber", CUSTOMER, "newName", "newValue")
                        .map(this::value))
                .containsExactly("XSDD01_SYS", "${shopcode}", "FNote", "${tradeNo}");
    }

    @Test
    void aRefreshOrANoticeMovesNothingAndAStoppedServiceShows() throws Exception {
        serveWithRefusedOrder();
        open("/scenario?name=orders&lang=en");
        String top = "return document.querySelector('h1').getBoundingClientRect().top";
        Object before = browser.executeScript(top);
        go(() -> click("Pause"));
        assertThat(browser.findElement(By.className("notice")).getText()).contains("is paused");
        assertThat(browser.executeScript(top)).isEqualTo(before);

        String state = "return [scrollY, document.activeElement.textContent, getSelection().toString()].join()";
        browser.executeScript(
                "const row = document.querySelector('#live tbody tr'); row.querySelector('a').focus(); getSelection().selectAllChildren(row.cells[2]); scrollTo(0, 40)");
        Object kept = browser.executeScript(state);
        sync("orders");
        await().until(() ->
                browser.findElements(By.cssSelector("#live tbody tr")).size() == 2);
        assertThat(browser.executeScript(state)).isEqualTo(kept).asString().matches("40,1,20.*");

        stop();
        await().until(() -> browser.findElement(By.id("offline")).isDisplayed());
        assertThat(browser.findElement(By.className("badge")).isDisplayed()).isFalse();
    }

    @Test
    void onAPhoneEveryButtonIsOnScreenAndChinesePagesHaveNoEnglishWords() throws Exception {
        serveWithRefusedOrder();
        open("/?lang=en");
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        for (String page : List.of(
                "/?",
                "/scenario?name=orders",
                "/records?name=orders",
                "/search?key=JY123",
                "/letters?",
                "/findings?",
                "/reconcile?",
                "/calls?",
                "/connections?",
                "/mapping?name=orders",
                "/changes?name=orders",
                "/new?template=orders",
                "/account?")) {
            browser.get(origin + page + "&lang=zh-CN");
            assertThat((List<?>) browser.executeScript("""
                    const outside = [...document.querySelectorAll('button, input, select, textarea')].filter(e => e.getBoundingClientRect().right > 390);
                    const narrow = [...document.querySelectorAll('td.wide')].filter(e => e.offsetWidth > 0 && e.offsetWidth < 300);
                    const english = [...document.querySelectorAll('button, th, label > span, nav a, h2')].filter(e => /[a-z] [a-z]/.test(e.textContent));
                    return [...outside, ...narrow, ...english].map(e => e.outerHTML)""")).as(page).isEmpty();
        }
    }
}
