"""Every digit is listed or dismissed by name, and only a computation verifies."""

import re
from pathlib import Path

import pytest

from concentration.gate.manuscript.readers import read_text
from concentration.gate.manuscript.references import PARTS, REFERENCES, YEARS_IN_PROSE
from concentration.gate.manuscript.roles import SIGNS_OF_A_RESULT, SMALL_RESULTS
from concentration.gate.numbers import fragments, misreadings
from concentration.gate.numbers.rereadings import ESTIMATES, REREADINGS
from concentration.gate.pipeline import check_document


def verdicts(text):
    result = check_document(read_text(text, Path("chapter.md")), allow_unchecked=True)
    return [(number.printed, number.verdict) for number in result.numbers]


def statuses(text):
    return " ".join(f"{printed}:{verdict.status}" for printed, verdict in verdicts(text))


def last_message(text):
    return verdicts(text)[-1][1].message


@pytest.mark.parametrize("table", [PARTS, YEARS_IN_PROSE, REFERENCES])
def test_each_kind_of_reference_dismisses_its_example(table):
    for cue in table:
        assert cue.name in map(table.name_of, table.pattern.finditer(cue.example))
        assert statuses(cue.example) == ""


@pytest.mark.parametrize(
    "table",
    [
        each
        for each in (vars(misreadings) | vars(fragments)).values()
        if isinstance(each, misreadings.Cues)
    ],
)
def test_each_doubt_is_raised_by_its_example(table):
    for cue in table:
        if table is misreadings.GOING_ON:
            assert table.match(cue.example.replace("|", ""), cue.example.index("|")) == cue.name
        else:
            assert table.search(cue.example, 0, len(cue.example)) == cue.name


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("So $2^3$ is 9, and the mean of 2, 4 and 9 is 6.", ["9", "6"]),
        ("Then $x_1$ is 0, and Step 2 gives 3 cases.", []),
        (r"The rod is \textbf{12cm} long.", ["12"]),
        ("It is dated by carbon-14.", []),
        ("It rose 4 percentage points, to 6 ppm, or by 35bp.", ["4", "6", "35"]),
        ("We saw an example 14 times, in 1720 of 4100 runs.", ["14", "1720", "4100"]),
        ("The tail is $2e^{-6}$, and the rate is $x e^{-2}$.", ["-6"]),
        (r"So $\sqrt{4} = \pm 3$, and $6 \pm 1 = (5, 8)$.", ["3", "5", "8"]),
        ("So 2 + 4 (both) = 7, and $1 + 2$ which equals $4$.", ["7", "4"]),
        ("The fit has `r = 0.41` and `r mean(x)`.", ["0.41"]),
        ("Two heads have probability 1/8.", ["1/8"]),
        (r"It takes $125\,\mu s$, and $17 x_{12} + 0.5 y + 2$.", ["125", "17", "0.5"]),
        ("In Tables 1 and 2, 250 models fail.", ["250"]),
        ("It is 0,05 or $0,5 + x$.", ["0,05", "0,5"]),
        ("Take $(0,1)$, $i = 1,2$, [0,0] and 1,2,3.", []),
        ("It has 3 million weights, 7B in all, but $2K$ tests.", ["3", "7"]),
        ("| n | t |\n|---|---|\n| a | ≈ `7` ms |", ["7"]),
        ("| n | t |\n|---|---|\n| a | 3 ± 1 |", ["3", "1"]),
        ("Move it by -.55ex, which is -0.55 of a line.", ["-0.55"]),
        ("It fails in 1963 of them.", ["1963"]),
        (r"So $\gcd(4, 6) = 3$ and $7 \bmod 3 = 2$, but $\gcd(a, 6) = 1$.", ["3", "2"]),
        ("It fails one in 8 times, and is 3x faster.", ["8", "3"]),
        (r"So $\underbrace{x_{12}}_{125}$.", ["125"]),
        ("| mean | 7 |\n|---|---|\n| sd | 2 |", ["7", "2"]),
        ("| k | 1 | 5 |\n|---|---|---|\n| t | 7 | 2 |", ["7", "2"]),
        (r"$\begin{array}{c|cc} k & 1 & 5 \\ \hline t & 7 & -2 \end{array}$", ["7", "-2"]),
        (r"$\begin{array}{cc} 1 & 5 \\ 7 & 2 \end{array}$", []),
        ("As of 2012, by (2.3) and (2.4), in STAT 110 (15 points), in 1990, 1995 and 2000.", []),
        ("<!--check: let n = 100-->Take $n = 10$.", ["10"]),
        ("With $n = 4$, $\\sqrt{n} = 3$.", ["3"]),
        ("With $p = 0.5$, $1/p = 3$.", ["0.5", "3"]),
        ("Hoeffding's inequality (1963) says so.", []),
        ("| Year | t |\n|---|---|\n| 1998 | 2 |", ["2"]),
        (r"So $\ln e = 0$, and $\pi + 1 < 2$.", ["0", "2"]),
    ],
)
def test_a_number_is_listed_unless_a_rule_dismisses_it(text, listed):
    assert [printed for printed, _ in verdicts(text)] == listed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$p = 0.0384 = 3.84\\%$", "0.0384:unchecked 3.84\\%:unchecked"),
        ("$p = 0.0384 \\approx 4\\%$", "0.0384:unchecked 4\\%:verified"),
        ("$p = 0.0384 = 3.94\\%$", "0.0384:unchecked 3.94\\%:wrong"),
        ("$p = 93\\% = 0.93$", "93\\%:unchecked 0.93:verified"),
        ("0.3 + 0.3 = 1", "0.3:unchecked 0.3:unchecked 1:unchecked"),
        ("0.125<!--check: 1/8--> = 12.5%", "0.125:verified 12.5%:verified"),
        ("0.125 = 12.5%<!--check: 1/8-->", "0.125:verified 12.5%:verified"),
        ("$p \\le 0.0184 < 0.05$", "0.0184:unchecked 0.05:unchecked"),
        ("$p = 0.03 < e^{-2}$", "0.03:unchecked -2:input"),
        ("$p \\le e^{-2} < 0.14$", "-2:input 0.14:verified"),
        ("1/3 + 1/3 = 1", "1:unchecked"),
        (r"$1.01^{100} \approx e \approx 2.718$", "1.01:unchecked 100:unchecked 2.718:verified"),
        ("$p = 0.38 = 38/100$", "0.38:unchecked 38:unchecked 100:unchecked"),
        ("1/3 + 1/3 ≈ 1", "1:input 3:input 1:input 3:input 1:verified"),
        (r"$p = 41\% = 41/100$", r"41\%:unchecked 41:unchecked 100:unchecked"),
        (r"$0.41 \times 100\% = 41\%$", r"0.41:unchecked 100\%:input 41\%:verified"),
        ("It is $0.02 < 1/8$", "0.02:unchecked 1:input 8:input"),
        ("It is $0.12 < 1/8$", "0.12:verified 1:input 8:input"),
        (r"$\underbrace{2 + 4}_{6} + 1 = 7$", "2:input 4:input 6:verified 1:input 7:verified"),
        (r"$\underbrace{2 + 4}_{=5} + 1 = 7$", "2:input 4:input 5:unchecked 1:input 7:verified"),
        (r"$\overbrace{2 \cdot 2 \cdot 2}^3$", "3:unchecked"),
        (r"$\underbrace{\frac{1}{2} \cdot \frac{1}{4}}_{0.125}$", "0.125:verified"),
    ],
)
def test_only_a_computation_verifies(text, expected):
    assert statuses(text) == expected


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("120/60 = 200 per hour", "wrong"),
        ("120/60 = 200 percent", "unchecked"),
        ("$1/4 = 0.25$ per cent", "unchecked"),
        ("1/4 = 25 per cent", "verified"),
        ("1/400 = 0.0025 per thousand", "unchecked"),
        ("1/400 = 2.5 per thousand", "verified"),
        ("1/400 = 25 basis points", "verified"),
        ("1/4000 = 0.00025 ppm", "unchecked"),
        (r"$1/4 = 0.25\text{ per cent}$", "unchecked"),
        ("1/4 = 0.25‰", "unchecked"),
        ("It is twice $1/4 = 0.25$", "unchecked"),
        (r"$3\text{ times }1/4 = 0.25$", "unchecked"),
        ("It comes many times $1/4 = 0.25$", "verified"),
        ("12 feet + 13 inches = 25 feet", "unchecked"),
        ("1 foot + 13 feet = 14 feet", "verified"),
        ("So 2 pi * 5 = 10", "wrong"),
        ("So 2 π * 5 = 31.42", "verified"),
        (r"$|5 + 12\text{i}| = 17$", "unchecked"),
        ("So 2 sigma + 15 = 17", "unchecked"),
        ("So 4 squared + 11 = 15", "unchecked"),
        ("So 20 percent * 30 = 600", "unchecked"),
        ("So 20 percent + 30 percent = 50", "verified"),
        ("So 5 e^-2 = 0.135", "unchecked"),
        ("It is one minus 1/8 = 0.125", "unchecked"),
        ("It is the root of 7 + 9 = 16", "unchecked"),
        ("So 24/2 = 12 fm^{-1}", "verified"),
        ("So 24/2 = 12 m⁻¹", "verified"),
        ("So 3 cm * 4 cm = 12 cm²", "verified"),
        ("So 1 km^2 + 500 m^2 = 1500 m^2", "unchecked"),
        ("So 1 km^2 + 500 m^2 = 1000500 m^2", "verified"),
        ("So 80 km/h * 15 min = 1200 km", "unchecked"),
        ("So 80 km/h * 2 hours = 160 km", "verified"),
        ("So 5 dollars + 20 cents = 25 dollars", "unchecked"),
        ("So 5 kcal + 20 kJ = 25 kJ", "unchecked"),
        ("So 2 kPa * 4 = 8 Pa", "unchecked"),
        ("So 2 nats * 4 = 8 bits", "unchecked"),
        ("So 2 nats * 4 = 8 nats", "verified"),
        ("So 5 feet * 4 = 20 inches", "unchecked"),
        ("So 5 mA * 4 kΩ = 20 kV", "unchecked"),
        ("So 12 miles / 4 min = 3 mph", "unchecked"),
        ("So 12 miles * 4 hours = 48 miles", "verified"),
        ("So 3 kJ * 5 = 15 J", "unchecked"),
        ("So 3 kJ * 5 = 15 kJ", "verified"),
        ("So 2kJ * 3 = 6J", "unchecked"),
        ("So 3 kJ * 5 = 5 * 3 J", "unchecked"),
        (r"$3\text{ mA} \times 5 = 15$ A", "unchecked"),
        ("So 3 kW * 5 = 15 W", "unchecked"),
        ("So 3 kW * 5 = 15000 W", "verified"),
        ("So 3 mT * 5 = 15 T", "unchecked"),
        ("So 3 dL * 5 = 15 L", "unchecked"),
        ("So 3 kSv * 5 = 15 mSv", "unchecked"),
        ("So 3 millivolts * 5 = 15 volts", "unchecked"),
        ("So 3 acres * 2 = 6 hectares", "unchecked"),
        (r"So $\ln 8 = 2.08$ bits", "unchecked"),
        (r"So $\ln 8 = 2.08$ nats", "verified"),
        (r"So $\ln 8 / \ln 2 = 3.00$ bits", "verified"),
        (r"So $\log_2 12 = 3.58$ nats", "unchecked"),
        ("So 24/2 = 12 fifths", "unchecked"),
        (r"$\frac{P(\text{by bus})}{2} = \frac{60}{315} \approx 0.19$", "verified"),
        ("So 3 tonnes * 5 = 15 kg", "unchecked"),
        ("So 3 dollars * 5 = 15 cents", "unchecked"),
        ("So 50 cents * 4 = $200", "unchecked"),
        ("So 50 cents * 4 = $2", "unchecked"),
        ("So 50 pence * 4 = £200", "unchecked"),
        ("So $3 * 5 = 15 cents", "unchecked"),
        ("So €3 * 5 = $15", "unchecked"),
        ("So 3 euros * 5 = 15 dollars", "unchecked"),
        ("So 3 hours * 5 = $15", "unchecked"),
        (r"So $50\text{ cents} \times 4 = \$200$", "unchecked"),
        (r"So $\$3 + 20\text{ cents} = \$23$", "unchecked"),
        (r"So $3 \times 5 = 15$ cents", "verified"),
        (r"So 3 hours * \$5 = \$15", "verified"),
        ("So £3 * 5 = 15 pounds", "verified"),
        ("So 3 dollars * 5 = $15", "verified"),
        ("So €3 * 5 = €25", "wrong"),
        (r"It is −$3 \times 5 = 15$", "unchecked"),
        (r"It is -\(3 \times 5 = 15\)", "unchecked"),
        (r"It is –$3 \times 5 = 15$", "unchecked"),
        (r"It is -$3 \times 5 = -15$", "unchecked"),
        (r"It is 2 + $3 \times 5 = 15$", "unchecked"),
        (r"It is √$3 \times 12 = 36$", "unchecked"),
        (r"- $3 \times 5 = 15$", "verified"),
        (r"The area--$3 \times 5 = 15$", "verified"),
        ("So 3 * 5 = 15 hundredths", "unchecked"),
        ("So 3 * 5 = 15 and carry on", "verified"),
        ("From 3 * 5 = 15 to 40/2 = 20", "verified"),
        ("So 3 * 5 = 15 sixteenths", "unchecked"),
        ("So 3 eggs * 5 = 15 dozen", "unchecked"),
        ("So 3 sixths * 5 = 15", "unchecked"),
        ("So 3 sixths * 5 = 15 sixths", "verified"),
        ("So 3 * 5 = 15 births", "verified"),
        ("The odds are 30/2 = 15 to 2", "unchecked"),
        ("The odds are $30/2 = 15$ to two", "unchecked"),
        ("The odds are 30/2 = 15 : 2", "unchecked"),
        ("The odds are 30/2 = 15 to 1", "verified"),
        ("So 2/3 = 0.667 to 3 decimal places", "verified"),
        ("So $30/2 = 15$ + 2", "unchecked"),
        ("So 30/2 = 15 over 2.", "unchecked"),
        ("So 30/2 = 15 over 2 years", "verified"),
        (r"$$x = 30 &- 4 \times 2 \\ &+ 5 = 35$$", "unchecked"),
        (r"$$x = 30 &- 4 \times 2 \\ &+ 5 = 27$$", "unchecked"),
        (r"$$x = 30.5 &- 0.2 \times 2 \\ &+ 5 = 35.1$$", "unchecked"),
        (r"$$x = 30 &- 4 \times 5 = -20$$", "unchecked"),
        (r"$$x &= 30 + 1 &&+ 4 \\ &= 31$$", "unchecked"),
        (r"$$x &= 30 + 1 \\ &- 4 \\ &= 27$$", "verified"),
        (r"$$x &= 30 + 1 && \text{by (4)} \\ &= 31$$", "verified"),
        (r"So $14.2 \approx 14.8$", "unchecked"),
        (r"So $0.4 \times 0.6 = 0.24 \approx 0.25$", "unchecked"),
        (r"So $14.26 \approx 14.8$", "wrong"),
        (r"So $e^{-0.1} = 10\%$ lower", "unchecked"),
        (r"So $30/200 = 15\% = 30$ pupils", "unchecked"),
        (r"So $95\% \approx 2$ deviations", "unchecked"),
        (r"So $4/11 = 0.\dot{3}\dot{6}$ or $1/7 = 0.\dot{1}4285\dot{7}$", "unchecked"),
        (r"So $12 + 3 = 15 \hspace{2em} (4)$", "unchecked"),
        ("Marks: 70-79 = 3.5", "unchecked"),
        ("Ignoring rounding, 0.31/0.07 = 4.41", "unchecked"),
        ("So 50 cents * 4 = 200 €", "unchecked"),
        ("So -50 cents * 4 = -$200", "unchecked"),
        (r"So $15 = 3 \times 5$ + 2", "unchecked"),
        (r"It is n × $3 \times 5 = 15$", "unchecked"),
        ("So 30/2 = 15 with a remainder of 0", "verified"),
        (r"So $50\text{ pence} \times 4 = \pounds 200$", "unchecked"),
        (r"It is -**$3 \times 5 = 15$**", "unchecked"),
        (r"So $3 \times 5 = 15$ *one-hundredths*", "unchecked"),
        ("The odds are $30/2 = 15$-to-$2$", "unchecked"),
        ("So 3 men * 5 = 15 men", "verified"),
        ("So 3 * 5 = 15 N", "verified"),
        ("So 3 * 5 = 15 tenths", "unchecked"),
        ("So 3 * 5 = 15 and a half", "unchecked"),
        ("So 10% of 30 + 5 = 35", "unchecked"),
        ("So 2 000 + 15 = 15", "unchecked"),
        ("So 24 GB / 2 Gbps = 12 s", "unchecked"),
        ("[12.5]{.red}%<!--check: 1/8-->", "verified"),
        ("[12.5](a.html)%<!--check: 25/2-->", "wrong"),
        ("1/4 = 0.25％", "wrong"),
        ("1/4 = 25％です", "verified"),
        ("17/2 = 8.5 ms", "verified"),
        ("2 km + 300 metres = 2300 m", "verified"),
        ("17/2 = 8500 ms", "unchecked"),
        ("3/200 = 15 ms", "verified"),
        ("3/200 = 0.015 ms", "unchecked"),
        ("30 + 40 = 70 million", "unchecked"),
        ("3 million + 4 million = 7 million", "verified"),
        ("3 million / 4 thousand = 750", "verified"),
        ("It is minus 0.11<!--check: 1/9-->", "unchecked"),
        ("It is minus 0.11<!--check: -1/9-->", "verified"),
        ("It is negative $0.12$<!--check: -1/9-->", "wrong"),
        ("plus or minus 0.11<!--check: 1/9-->", "verified"),
        ("It is minus 1/4 = 0.25", "unchecked"),
        ("0.11<!--check: 1/9--> per thousand", "unchecked"),
        ("0.11‰<!--check: 1/9-->", "unchecked"),
        ("111<!--check: 1/9--> per thousand", "verified"),
        ("111<!--check: 1000/9--> per thousand", "verified"),
        ("0.11<!--check: 1/9--> percentage points", "unchecked"),
        ("0.11<!--check: 100 * (1/900)--> percentage points", "verified"),
        ("<!--check: let c = 100-->0.11<!--check: c * 1/900--> percentage points", "verified"),
        ("0.11<!--check: (1/9) / 100--> percentage points", "verified"),
        ("4,612k<!--check: 4000 + 612-->", "wrong"),
        ("4.6k<!--check: 4000 + 612-->", "verified"),
        ("about 4,600<!--check: hoeffding_sample_size(0.02, 0.025)-->", "verified"),
    ],
)
def test_a_unit_or_multiplier_is_part_of_the_value(text, status):
    assert verdicts(text)[-1][1].status == status


@pytest.mark.parametrize("mark", [r"\alert", r"\textcolor{red}", r"\boxed", ""])
def test_braces_that_are_not_printed_are_no_brackets(mark):
    assert "110:verified" in statuses(f"So $100 - {mark}{{20 + 30}} = 110$.")
    assert "50:verified" not in statuses(f"So $100 - {mark}{{20 + 30}} = 50$.")


@pytest.mark.parametrize("rest", [" remainder 2", ", with remainder 1", r"\text{ R } 2", ":2"])
def test_a_result_that_goes_on_is_not_verified_by_its_first_part(rest):
    assert "15:unchecked" in statuses(f"So $60/4 = 15{rest}$.")
    assert "15:verified" in statuses("So 60/4 = 15 remainder 0.")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("At most 11.1%<!--check: 1/9-->", "wrong"),
        ("At most 11.2%<!--check: 1/9-->", "verified"),
        ("no more than\n$11.3\\%$<!--check: 1/9-->", "wrong"),
        ("at least 0.67<!--check: 2/3-->", "wrong"),
        ("It never exceeds 11.1%<!--check: 1/9-->", "wrong"),
        ("It is bounded below by 0.67<!--check: 2/3-->", "wrong"),
        ("at most a fraction of 0.111<!--check: 1/9-->", "wrong"),
        ("It is 11.1%<!--check: 1/9--> at most.", "wrong"),
        ("$0.67<!--check: 2/3--> \\le p \\le 1$", "wrong"),
        ("$0.111<!--check: 1/9--> \\ge p$", "wrong"),
        ("It can't be more than 11.1%<!--check: 1/9-->", "wrong"),
        ("It is small (≤0.111<!--check: 1/9-->).", "wrong"),
        (r"at most \[ \mathbf{0.111} \]<!--check: 1/9-->", "wrong"),
        ("less than 0.11<!--check: 1/9-->", "unchecked"),
        ("less than 0.12<!--check: 1/9-->", "unchecked"),
        ("less than 0.12<!--check: 1/9, round=up-->", "verified"),
        ("less than 0.13<!--check: 1/9-->", "wrong"),
        ("below 0.67<!--check: 2/3-->", "verified"),
        ("just over 0.67<!--check: 2/3-->", "unchecked"),
        ("No loss is more than 0.67<!--check: 2/3-->", "verified"),
        ("The chance of less than 0.11<!--check: 1/9--> is small", "verified"),
        ("moreover 0.67<!--check: 2/3-->", "verified"),
        ("more than 0.25<!--check: 1/4-->", "verified"),
        ("at least 0.66<!--check: 2/3-->", "verified"),
        ("at most an 11%<!--check: 1/9--> chance", "wrong"),
        ("at most $p = 0.11$<!--check: 1/9-->", "wrong"),
        (r"at most $\pm 0.12$<!--check: 1/9-->", "verified"),
        ("less than or equal to 0.11<!--check: 1/9-->", "wrong"),
        ("greater than or equal to 0.66<!--check: 2/3-->", "verified"),
        ("It is never below 0.67<!--check: 2/3-->", "wrong"),
        ("It is capped at 0.11<!--check: 1/9-->", "unchecked"),
        ("We need at least 738<!--check: 2213/3, round=up-->", "verified"),
        ("$p \\le 0.111$<!--check: 1/9-->", "wrong"),
        ("$t \\ge 0.1224$<!--check: hoeffding_margin(100, 0.05)-->", "verified"),
        ("So 1/3 - 2/9 is at most 11.1%", "wrong"),
        ("It is up to 0.333<!--check: 1/3-->.", "unchecked"),
        ("It is 0.333<!--check: 1/3--> or less.", "unchecked"),
        ("The parts add up to 0.333<!--check: 1/3-->.", "verified"),
        ("So $1/3 - 2/9$ is at least $0.11$", "verified"),
    ],
)
def test_at_most_and_at_least_bind_as_their_signs_do(text, status):
    assert verdicts(text)[-1][1].status == status


def test_a_limit_after_a_number_binds_though_another_limit_follows():
    text = "It is 0.333<!--check: 1/3--> or less. It is under 0.5<!--check: 1/2-->."
    assert statuses(text) == "0.333:unchecked 0.5:verified"


@pytest.mark.parametrize(
    ("false", "true"),
    [
        (r"$n = 2 \times 100$", r"$n = 10 \times 10$"),
        ("n = 100 * 100", "n = 100 * 1"),
        ("$n$ is 0.05", "$n$ is 100"),
        ("we set $n$ to 5", "$n$ is 5 times as large"),
        ("$s$ equals $0.5$", "$s$ equals $0.577$"),
        (r"$100 = \delta$", "$100 = n$"),
        (r"$\delta > 1$", r"$\delta > 1$<!--check: input-->"),
        (r"$1 < \delta < 2$", r"$0 < \delta < 1$"),
        (r"$n \in (0, 100)$", r"$n \in (0, 100]$"),
        (r"$x, n \ne 100$", r"$P(n \le 5)$"),
        (r"$s = 1/\sqrt{2}$", r"$s = 1/\sqrt{3}$"),
    ],
)
def test_a_statement_that_is_false_of_a_declared_input_is_doubted(false, true):
    inputs = "100<!--check: input n-->, 0.05<!--check: input delta-->, 0.577<!--check: input s-->"
    assert "as it is declared" in " ".join(v.message for _, v in verdicts(f"{inputs}: so {false}."))
    assert "unchecked" not in statuses(f"{inputs}: so {true}.")


@pytest.mark.parametrize(
    ("text", "is_caught"),
    [
        (r"$\sigma = 0.0099$<!--check: sigma^2-->", True),
        (r"$\sigma = 0.0099$<!--check: variance-->", True),
        (r"$\sigma^2 = 0.0995$<!--check: sqrt(variance)-->", True),
        (r"$s = 0.0099$<!--check: 0.99/100--> and $s^2 = 0.0099$<!--check: 0.99/100-->", True),
        (r"$s = 0.0995$<!--check: sqrt(variance)-->, $s^2 = 0.0099$<!--check: variance-->", False),
        (r"$\sigma^2 = 0.0099$<!--check: sigma^2-->", False),
    ],
)
def test_a_symbol_does_not_take_the_claim_of_its_square(text, is_caught):
    names = "<!--check: let variance = 0.99/100--><!--check: let sigma = sqrt(variance)-->"
    result = check_document(read_text(names + text, Path("chapter.md")))
    assert ["another power" in each.message for each in result.problems] == [True] * is_caught


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("$-1.3068^2 = 1.7077$", "not 1.7077; it would hold with brackets around -1.3068"),
        ("44 * 8960 / 226 = 1752", "not 1752; it would hold with 225 in place of 226"),
        ("50 + 12 - 30 = 92", "gives 32, not 92; it would hold with + before 30"),
        ("120 + 130 = 280", "the sides disagree: the calculation gives 250, not 280"),
        ("2/3 = 0.68", "0.68 should be 0.67"),
    ],
)
def test_the_result_is_blamed_only_for_its_last_digit(text, ending):
    assert last_message(text).endswith(ending)


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        ("", "", "unchecked"),
        ("It is 2.9957<!--check: ln(20)-->.", "", "input"),
        ("", "It is 3.0<!--check: ln(20)-->.", "input"),
        ("", "It is 3.0<!--check: ln(21)-->.", "unchecked"),
        ("<!--check: let a = ln(20)-->", "", "input"),
        ("It is 2.996.", "", "unchecked"),
        (r"$\ln 20 = 2.996$.", "", "input"),
        ("", "And 5.992 / 2 = 2.996.", "unchecked"),
    ],
)
def test_an_operand_that_looks_computed_must_be_traced(before, after, status):
    found = verdicts(f"{before}\n\nSo 2.9960 * 0 + 2.996 * 2 = 5.992.\n\n{after}")
    operand = [printed for printed, _ in found].index("2.9960") + 2
    assert (found[operand][0], found[operand][1].status) == ("2.996", status)


def test_an_operand_that_the_list_before_it_lacks_is_unchecked():
    text = "The groups have 135, 182, 837 and 366 members: 135 + {} + 837 + 366 = {}."
    assert "173:unchecked" in statuses(text.format(173, 1511))
    assert statuses(text.format(182, 1520)).count("unchecked") == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Let $p = 0.2$. So $p/(1-p) = 1/4$.", "0.2:input 1/4:verified"),
        ("So $p(1-p)^2 = 0.128$, where $p = 0.2$.", "0.128:verified 0.2:input"),
        ("With $p = 0.2$, $2p = 0.4$; with $p = 0.3$, $2p = 0.4$.", "0.3:unchecked 0.4:unchecked"),
        ("Let $p = 0.2$.\n\nSo $p/(1-p) = 1/4$.", "0.2:unchecked 1/4:unchecked"),
        ("Let $p = 0.214$. So $100p = 21.4$.", "0.214:unchecked 100:unchecked 21.4:verified"),
        ("Let $p = 0.2$. So $p = 20\\%$.", "0.2:unchecked 20\\%:unchecked"),
    ],
)
def test_symbols_that_a_paragraph_sets_check_its_formulas(text, expected):
    assert statuses(text).endswith(expected)


def test_a_formula_that_misses_is_unchecked_with_its_value():
    assert last_message("Let $p = 0.2$. So $p/(1-p) = 1/5$.") == "p/(1-p) is 1/4 if p = 0.2"


def table(*rows):
    header, *body = (f"| {' | '.join(re.split(' +', row))} |" for row in rows)
    return "\n".join([header, "|---" * len(rows[0].split()) + "|", *body])


def test_a_heading_that_is_a_formula_checks_its_column():
    text = table("$n$ $t=1/\\sqrt{n}$ $2t$", "4 0.5 1.0", "25 0.25 0.5")
    assert statuses(text).startswith("4:input 0.5:verified 1.0:verified 25:unchecked")
    assert verdicts(text)[4][1].message.endswith("is 0.20 if n = 25")


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        (["a 9", "b 1", "c 4", "**Total** 14"], "verified"),
        (["a 9", "b 1", "c 4", "Total 13"], "wrong"),
        (["a 0.33", "b 0.33", "c 0.33", "Total 1.00"], "unchecked"),
        (["a 0.33", "b 0.33", "c 0.30", "Total 1.00"], "wrong"),
        (["a 5.1", "b 0.2", "Total 4.9"], "unchecked"),
        (["a 10", "b 13", "... ...", "Total 25"], "unchecked"),
        (["a 9", "b 1", "c 4", "All 13"], "unchecked"),
    ],
)
def test_a_row_labelled_as_a_total_is_the_sum_of_those_above(rows, status):
    *entries, total = verdicts(table("kind n", *rows))
    assert total[1].status == status
    assert {verdict.status for _, verdict in entries} == {"unchecked"}


def test_a_column_of_totals_is_wrong_only_beside_one_that_holds():
    assert statuses(table("k a b Total", "x 20 30 50", "y 20 31 50")).endswith("50:wrong")
    assert statuses(table("k price count Total", "x 2 3 6")).endswith("6:unchecked")


@pytest.mark.parametrize("cue", [*SMALL_RESULTS, *SIGNS_OF_A_RESULT], ids=lambda cue: cue.name)
def test_each_kind_of_small_result_is_listed(cue):
    assert statuses(cue.example).endswith(":unchecked")


@pytest.mark.parametrize("text", [r"a degree $e \ge 1$", "$2e > 3$", "$P = 3/7 = 3/7$"])
def test_a_variable_e_and_a_repeated_fraction_verify_nothing(text):
    assert "verified" not in statuses(text)


@pytest.mark.parametrize("rereading", REREADINGS + ESTIMATES, ids=lambda rereading: rereading.name)
def test_a_chain_that_holds_in_another_reading_is_unchecked(rereading):
    messages = [verdict.message for _, verdict in verdicts(f"So ${rereading.example}$.")]
    assert any(each.startswith(f"it holds only if {rereading.name}") for each in messages)


@pytest.mark.parametrize(
    ("meant", "misprint"),
    [
        (r"$1/2 \cdot 3 = 1/6$", r"$1/2 \cdot 3 = 1/7$"),
        (r"$3000/7 \approx 450$", r"$3000/7 \approx 470$"),
        (r"Newton's method gives $\sqrt 3 \approx 1.77$.", r"So $\sqrt 3 \approx 1.77$."),
        ("The inverse needs $4 + 3 = 2$.", "The inverse needs $4 + 3 = 8$."),
        ("The angles give $350 + 20 = 10$.", "The angles give $350 + 20 = 11$."),
        ("The middle index is $131/4 = 32$.", "The mean is $131/4 = 32$."),
        (r"$|r| \le 1/9 \approx 0.12$", r"$|r| \ge 1/9 \approx 0.12$"),
        (r"$x \ge 2/3 \approx 0.66$", r"$x \le 2/3 \approx 0.66$"),
        ("To the nearest ten, $47 + 36 = 80$.", "To the nearest ten, $47 + 39 = 80$."),
        (r"Roughly, $3^7 = 2000$.", r"Exactly, $3^7 = 2000$."),
        (r"$0.0048 \approx 1/200$", r"$0.048 \approx 1/200$"),
        (r"$0.3 + 0.8 \le 1$, contrary to that.", r"$0.3 + 0.8 \le 1$, in line with that."),
        (r"$1 = |x - y| < 1/4 + 1/4$", r"$1 < 1/4 + 1/4$"),
        (r"$1/2 \cdot 1/5 = P(A) = 1/4$", r"$0.5 \cdot 0.2 = P(A) = 0.25$"),
        (r"So $\sqrt{20 + 5} = -5$ is extraneous.", r"So $\sqrt{20 + 5} = -5$ is the root."),
        ("So $7 > 9$.", "So $17 > 19$."),
        ("Compare $17 > 19$: no swap.", "Compare $17 > 19$: swap."),
        (
            "Say whether each is true.\n\n" + "1. So it goes on.\n" * 20 + "2. $6 * 12 = 70$",
            "Check each of these.\n\n" + "1. So it goes on.\n" * 20 + "2. $6 * 12 = 70$",
        ),
        ("A typo gave $6 * 12 = 70$.", "A sum gave $6 * 12 = 70$."),
        ("She insists that $6 * 12 = 70$.", "She shows that $6 * 12 = 70$."),
        ("Up to rounding, $0.33 + 0.33 = 0.67$.", "In all, $0.33 + 0.33 = 0.67$."),
        (r"The first digits are $\sqrt 7 = 2.645$.", r"It is $\sqrt 7 = 2.645$."),
        ("So 2/3 = 0.66 . . . on.", "So 2/3 = 0.66. And on."),
        (r"In $\mathbb{Z}_7$, $1/2 + 1 = 5$.", "So $1/2 + 1 = 5$."),
        ("So $3^5 = 13$. That took $p = 23$.", "So $3^5 = 13$. That took $p = 29$."),
        ("$$9^3 = 81 * 9 = 3 * 9" + " = 9 + 18" * 30 + r" = 1 \pmod{13}$$", "$$9^3 = 3 * 9$$"),
        ("On Monday, $16 + 3 = 5$.", "On Monday, $16 + 3 = 6$."),
        ("The cipher has $20 + 9 = 3$.", "The cipher has $20 + 9 = 4$."),
        ("In base six, $15 + 3 = 22$.", "In base ten, $15 + 3 = 22$."),
        ("An unsigned byte has $250 + 10 = 4$.", "A list has $250 + 10 = 4$."),
        (r"$(2 \cdot 9 + 1) \% 7 = 5$", r"$19\% \cdot 7 = 5$"),
        (r"$(\frac{3}{11}) = (-1)^{5}(\frac{11}{3}) = 1$", r"$(\frac{3}{11})(\frac{11}{3}) = 2$"),
        ("$(2/7) = 1$", "$2/7 = 3$"),
        ("$(13)(13) = 1$", "$(13)(13) = 179$"),
        ("The tour 1-4-2-1 = 35.", "So 9-4-2-1 = 35."),
        ("$(10)^2 = 1010$", "$(10)^2 = 1020$"),
        (r"$\ln(1.1)^{5} = 0.477$", r"$\ln(1.1)^{5} = 0.577$"),
        (r"$3/8 = 0.375 \times 100$", r"$0.375 \times 100 = 0.375$"),
        ("So 90/2 + 1 = 46 +- 3.", "So 90/2 + 1 = 45 + 3."),
        (r"$$\begin{array}{cc} 9+9 = 18 & +1+4 = 5 \end{array}$$", "$$9+9 = 17 +1+4 = 22$$"),
        (r"$6 \cdot 7 = \qquad 50 + 2 =$", r"$6 \cdot 7 = 50 + 2$"),
        (
            "|g|n|\n|-|-|\n|a|900|\n|Less b|21|\n|c|300|\n|Less d|35|\n|Total|1144|",
            "|g|n|\n|-|-|\n|a|900|\n|b|21|\n|c|300|\n|d|35|\n|Total|1144|",
        ),
        ("With $p = 13$, we get $2^5 = 6$.", "With $p = 11$, we get $2^5 = 6$."),
        ("So $32767 + 1 = -32768$.", "So $32766 + 1 = -32767$."),
        (r"So $13 \cdot 12 = 150$, a contradiction.", r"So $13 \cdot 12 = 150$, as claimed."),
        ("One might think $(3+4)^2 = 25$.", "One may check $(3+4)^2 = 25$."),
        (r"With $\pi = 0.2$, $2\pi = 0.4$.", r"So $2\pi = 0.4$."),
        (r"\eq{\gamma 3 + 14 = 20}", r"\item 3 + 14 = 20"),
        ("From $(2) + (3) = (7)$.", "From $(2) + (3) = 7$."),
        (r"$80 - 25\% = 60$", r"$80 - 25\% = 50$"),
        (r"$50 + 34 = 84\%$", r"$1/4 = 0.25\%$"),
        (r"Define $a * b = a + b + ab$. Then $2 * 3 = 11$.", "Then $2 * 3 = 11$."),
        (r"$(2\times 3)(3\times 4) = 2\times 4$", r"$(2\times 3)(3\times 4) = 70$"),
        (r"So \kbd{2+3*4 = 20}.", "So 2+3*4 = 20."),
        ("Work modulo $n$.\n\nSo $12 * 15 = 11$.", "Work modulo $n$.\n\nSo $12 * 15 = 170$."),
        (r"We need $96.04 \approx 97$ people.", r"We saw $96.04 \approx 98$ people."),
        (r"So $50/12 = 4.17 \approx 5$ vans.", r"So $50/12 \approx 5$ vans."),
        (r"We need $9.8^2 \approx 97$ people.", r"We saw $9.8^2 \approx 97$ people."),
        (r"So $10 \le 3(5) - 6$ and it is not planar.", r"So $10 \le 3(5) - 6$ and it is planar."),
        ("Check whether $13 + 14 = 26$.", "Check that $13 + 14 = 26$."),
        (r"$2^{128} \approx 10^{38}$", r"$2^{128} \approx 10^{36}$"),
        (r"$0.632 \approx 2/3$", r"$2/3 \approx 0.632$"),
        (r"$\only<1>{2+3}$", r"$1>{2+3}$"),
        (r"So \chance{1/4} = 0.4", "So 1/4 = 0.4"),
        ("They finish $2 > 1 > 3$.", "So $20 > 11 > 13$."),
        ("Try `15 < 13` there.", "So 15 < 13 there."),
        ("```\nok\n\n> 2.51 < 2.5;\n```", "So 2.51 < 2.5."),
        ("With x1 + x2 < 9 and 4x1 + 5x2 > 30.", "So 4x1 + 5x2 > 30."),
        ("It fell from 8/10 to ≤3/10.", "So 8/10 ≤ 3/10."),
        ("So (λx. x + 12) 30 = 30 + 12.", "So (a) 30 = 30 + 12."),
        ("Ask ?- 12 * 1 = 12", "Ask -12 * 1 = 12"),
        ("The irreps give 3 x 3 = 5 + 3.", "The rows give 3 x 3 = 5 + 3."),
        ("So 1 x 1 = 2 + 1 + 0.", "So 2 x 3 = 2 + 5."),
        ("So 101/4 + 205/4 = 25 + 51.", "So 101/4 + 205/4 = 25 + 53."),
        ("It holds 100/6 ≈ 16 digits.", "It holds 100/6 ≈ 16 grams."),
        ("```\n> 10\n> 12 + 3\n```", "So 10 > 12 + 3."),
        (r"$|\binom{4}{3}| = 5$", r"$\binom{4}{3} = 5$"),
        (r"$2 \ast 3 = 11$", r"$12 \ast 3 = 38$"),
        (r"$3 \times 25 = \$0.75$", r"$3 \times \$0.25 = \$0.85$"),
        (r"$12 + \phantom{3} + 4 = 19$", r"$12 + \phantom{1}3 + 4 = 18$"),
        ("The residual is $e = 2.5$.", "The constant is $e = 2.781$."),
        (r"$\sin(45) = 0.707$", r"$\sin(45) = 0.757$"),
        (r"$1023 \approx 2^{10}$", "$1023 = 2^{10}$"),
        (r"$3/13 \approx 25\%$", r"$3/13 \approx 35\%$"),
        ("Prices (1982-84 = 100) rose.", "So 1982 - 84 = 100."),
        ("Scores: low, 11-20 = 5.", "So $11-20 = 5$."),
        ("$2+3 = 5 => 10 = 2 + 8$", "$2+3 = 5 > 10 = 2 + 8$"),
        (r"$$a &= 2+3 & b &= 4+4 \\ & & &= 8$$", r"$$a &= 2+3 \\ &= 8$$"),
        (r"$$a &= 2+3 \quad b = 4+4 \\ &= 5 \quad = 8$$", r"$$b &= 4+4 \\ &= 5$$"),
        (r"$0.0123 \approx 2^{-6.3}$", r"$0.0153 \approx 2^{-6.3}$"),
        (
            "|g|n|\n|-|-|\n|a|40|\n|b||\n|z|45|\n|Total|99|",
            "|g|n|\n|-|-|\n|a|40|\n|b|–|\n|z|45|\n|Total|99|",
        ),
        ("|g|n|\n|-|-|\n|a|2|\n|z|3|\n|Total|6|", "|g|n|\n|-|-|\n|a|2|\n|z|4|\n|Total|7|"),
        (r"$-(\frac{7}{3}) = -(\frac13) = -1$", r"$-(\frac{7}{3}) + 2 = -1$"),
        (r"$\frac{1}{2}:\frac{1}{4} = 2$", r"$\frac{1}{4} = 2$"),
        ("That is $100/6 = 16$ full boxes.", "That is $100/6 = 15$ full boxes."),
        ("That is $1100/64 = 18$ batches.", "That is $1100/64 = 19$ batches."),
        (r"$\frac{\cancel{6}^3}{\cancel{4}^2} = \frac32$", r"$\frac{\cancel{6}}{4} = \frac52$"),
        ("Step 2 - 4 * 5 = 20", "So 2 - 4 * 5 = 20"),
        (r"$\sqrt 3 = 1.73\textcolor{red}{21}$", r"$\sqrt 3 = \textcolor{red}{1.7231}$"),
        (r"$20 + 3 = \only<2>{23}$, $20 + 3 = \only<1>{?}$", "$20 + 3 < 1$"),
        (r"$10 + 2 +{}$\\ $3 + 4 = 19$", r"$10 + 2$\\ $3 + 4 = 19$"),
        ("The parity is $1 + 0 + 1 + 1 = 1$.", "The count is $1 + 0 + 1 + 1 = 4$."),
        ("$9/30000 = 30$ cases per 100,000", "$9/30000 = 30$ cases"),
        (r"$2000 \times 1500 = 3$ megapixels", r"$2000 \times 1500 = 4$ megapixels"),
        (r"$1/5 = 20$\pc", r"$1/5 = 20$\par"),
        (r"$20 \times 5 = 1$ dollar", r"$20 \times 5 = 10$ apples"),
        (r"This would imply $12 \cdot 3 = 40$.", r"We would expect $12 \cdot 3 = 40$."),
        (r"The simulation gives $\pi \approx 3.152$.", r"We simulate $\sqrt{10} \approx 3.152$."),
        (
            "|g|u|\n|-|-|\n|a|24.0|\n|b|7.0|\n|Total|25.0|",
            "|g|u|\n|-|-|\n|a|24.0|\n|b|7.0|\n|Total|26.0|",
        ),
        (r"$$2 + 3 &= 5 \\ +4 + 1 &= 5$$", r"$$2 + 3 &= 5 \\ &-4 + 1$$"),
        (
            "|g|SD|\n|-|-|\n|a|3.0|\n|b|4.0|\n|Total|6.0|",
            "|g|kg|\n|-|-|\n|a|3.0|\n|b|4.0|\n|Total|6.0|",
        ),
        (
            "|g|n|\n|-|-|\n|a|40|\n|…||\n|z|45|\n|Total|99|",
            "|g|n|\n|-|-|\n|a|40|\n|z|45|\n|Total|99|",
        ),
    ],
)
def test_what_may_be_meant_is_unchecked_and_a_misprint_like_it_fails(meant, misprint):
    assert "unchecked" in statuses(meant)
    assert not any(verdict.status.is_fault for _, verdict in verdicts(meant))
    assert any(verdict.status.is_fault for _, verdict in verdicts(misprint))


@pytest.mark.parametrize(("m", "status"), [("900", "unchecked"), ("100", "input")])
def test_a_calculation_must_substitute_the_declared_value(m, status):
    text = f"Take {m}<!--check: input m-->.\n\nSo $1/\\sqrt{{m}} = 1/\\sqrt{{100}} = 0.1$."
    assert statuses(text).endswith(f"1:input 100:{status} 0.1:verified")


@pytest.mark.parametrize(
    ("text", "is_stale"),
    [
        ("With $n = 800$<!--check: input-->", True),
        ("With 800<!--check: input n--> flips", True),
        (r"With $\delta = 0.01$<!--check: input-->", True),
        ("With $n = 200$<!--check: input-->", False),
        ("With $n = 800$<!--check: input--> or 200<!--check: input-->", False),
        (r"With $\delta = 0.01$<!--check: input--> or at 95%<!--check: input-->", False),
        ("$n = 50$<!--check: input--> gives 0.17<!--check: sqrt(ln(20)/2/50)-->; then", False),
    ],
)
@pytest.mark.parametrize("arguments", ["200, 0.05", "delta=0.05, n=200"])
def test_a_claim_does_not_keep_a_value_that_the_text_has_changed(text, is_stale, arguments):
    text += f" it is 0.0865<!--check: hoeffding_margin({arguments})-->."
    result = check_document(read_text(text, Path("chapter.md")))
    assert ["this claim uses" in each.message for each in result.problems] == [True] * is_stale


def test_a_subscript_in_plain_text_starts_no_chain():
    assert "wrong" not in statuses("So u = v_{12} = 3/4.")


def test_a_rounded_step_may_happen_to_repeat_an_operand():
    assert "wrong" not in statuses(r"$0.37 \times 0.37 - 0.14 \approx 0.14 - 0.14$")
    assert "wrong" in statuses(r"$0.37 \times 0.47 - 0.14 = 0.14 - 0.14$")


@pytest.mark.parametrize(
    ("total", "note", "status"),
    [
        (870, "", "verified"),
        (860, "", "wrong"),
        (830, "", "wrong"),
        (800, "", "unchecked"),
        (860, "Readers could give more than one answer.", "unchecked"),
    ],
)
def test_a_total_is_doubted_if_its_entries_may_overlap(total, note, status):
    rows = f"| A | 500 |\n| B | 300 |\n| B, old | 40 |\n| B, new | 30 |\n| Total | {total} |"
    assert verdicts(f"| Part | Size |\n|-|-|\n{rows}\n\n{note}")[-1][1].status == status


def test_a_file_that_is_read_in_batches_has_each_verdict_in_its_place():
    line = "So $x^2 + 1$ holds and $3 \\times {} = {}$ does.\n\nIt is at most 0.{}5 there.\n\n"
    text = "".join(line.format(n, 3 * n + (n == 850), n) for n in range(100, 1200))
    result = check_document(read_text(text, Path("long.md")), allow_unchecked=True)
    assert result.counts == {"input": 2200, "verified": 1099, "wrong": 1, "unchecked": 1100}
    assert [(each.place.line, each.message) for each in result.problems] == [
        (3001, "2551 should be 2550")
    ]


def test_a_vast_exponent_is_judged_and_does_not_overflow():
    assert "verified" not in statuses(r"So $2^{100} \approx 10^{1e999999999999}$.")


def test_a_wrong_percentage_is_shown_as_its_author_converted_it():
    result = check_document(read_text("So 0.75/0.8 * 100 = 97.5%.", Path("note.md")))
    assert "gives 93.8%" in result.problems[0].message


@pytest.mark.parametrize(
    ("words", "claim", "passes"),
    [
        ("one-sided margin is 0.1224", "hoeffding_margin(n, delta)", True),
        ("two-sided margin is 0.1224", "hoeffding_margin(n, delta)", False),
        ("two-sided margin is 0.1358", "hoeffding_margin(n, delta, two_sided=true)", True),
        ("two-sided margin is 0.1358", "hoeffding_margin(n, delta/2)", True),
        ("one-sided margin is 0.1358", "hoeffding_margin(n, delta, two_sided=true)", False),
    ],
)
def test_a_claim_has_as_many_sides_as_its_sentence(words, claim, passes):
    text = "<!--check: let n = 100--><!--check: let delta = 0.05-->"
    text += f"The {words}<!--check: {claim}-->"
    assert check_document(read_text(text, Path("note.md"))).passed is passes
