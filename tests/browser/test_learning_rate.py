import re

from playwright.sync_api import expect

from tests.browser.driving import spot


def test_rates_and_solvers_race(visitor):
    visitor.open("learning_rate")
    expect(visitor.player).to_have_attribute("data-outcome", "unfinished converged converged diverged")
    visitor.page.get_by_role("combobox", name="Rates to race").fill("0.777")
    visitor.page.get_by_role("option", name=re.compile("0.777")).click()
    expect(visitor.player).to_contain_text("Rate 0.777 wins")
    visitor.page.keyboard.press("Escape")
    expect(visitor.main.get_by_role("button", name="Clear all")).to_be_visible()
    visitor.main.get_by_role("button", name="Clear all").click()
    expect(visitor.player).to_contain_text("Pick or type the rates")
    visitor.click("Solvers", "radio")
    expect(visitor.main.locator("tbody tr")).to_have_count(6)
    expect(visitor.player).to_contain_text("Batch and Momentum tie at 1 step")
    expect(visitor.click("Race in a ravine").player).to_contain_text("momentum gathers speed")


def test_the_rule_shows_this_steps_numbers(visit):
    visitor = visit(reduced_motion="reduce").open("learning_rate?rates=0.5&zeros=true")
    visitor.player.get_by_text("The mathematics").click()
    expect(visitor.player).to_contain_text("0−0.5×(−9.732)=4.866")
    expect(visitor.click("Forward").player).to_contain_text("4.866−0.5×(−4.866)=7.299")


def test_picking_a_point_of_the_sweep_plays_its_rate(visitor):
    visitor.open("learning_rate?lesson=sweep")
    expect(visitor.player).to_contain_text("rate 1 arrives soonest, in 1 step")
    visitor.page.mouse.click(*spot(visitor.player.locator(".lr-pickable"), 0.95))
    expect(visitor.player).to_have_attribute("data-outcome", "diverged")


def test_the_last_fix_shows_the_best_fit(visitor):
    visitor.open("learning_rate?data=curve&degree=10&lesson=sweep").click("Use the exact solver")
    expect(visitor.player).to_contain_text("took no steps")
    expect(visitor.main.get_by_test_id("stAlert")).to_have_count(0)


def test_raw_and_scaled_stand_side_by_side(visitor):
    visitor.open("learning_rate?lesson=scale")
    expect(visitor.player).to_have_attribute("data-outcome", "unfinished converged")
    expect(visitor.player).to_contain_text("Scaled: rate limit 2")


def test_a_link_reopens_the_same_view(visit):
    first = visit().open("learning_rate").select("Data", "Penguin body mass").select("Solver", "Momentum")
    first.click("Sweep", "radio").click("Diverges")
    second = visit().open(first.page.url.removeprefix(f"{first.address}/"))
    expect(second.player.get_by_label("Exact rate")).to_have_value(
        first.player.get_by_label("Exact rate").input_value()
    )
    expect(second.player).to_have_attribute("data-outcome", "diverged")
    expect(second.player).to_contain_text("Steps to arrive")


def test_a_bad_link_falls_back_with_a_note(visitor):
    visitor.open("?data=penguins&degree=900&solver=<b>&penalty=ridge")
    expect(visitor.main).to_contain_text("This link's degree and solver could not be used")
    expect(visitor.player).to_contain_text("body mass (g)")
