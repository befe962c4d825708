from veridict.service.results.current import conclusion_of


def judge(lawyer, check, right, status=200, **more):
    return lawyer.call("PUT", f"sample/checks/{check['id']}", status, json={"right": right} | more)


def test_each_verdict_moves_the_bound_at_once_to_what_the_refresh_certifies(ana):
    ana.get("sample", 404)
    before = ana.call("POST", "sample", json={"bound": 0.5, "seed": 7})
    checks = ana.items("sample/checks")
    assert before["unchecked"] == len(checks) > 0
    assert all(bool(c["evidence"]) == (c["state"] == "found") for c in checks)
    wrong = next(check for check in checks if check["state"] == "found")
    bounds = [judge(ana, check, check != wrong)["certificate"] for check in checks]
    errors = [each["error_bound"] for each in (before["certificate"], *bounds)]
    assert errors == sorted(errors, reverse=True)
    assert errors[0] > errors[-1] > 0
    assert ana.items("sample/checks", unchecked=True) == []
    ana.finish()
    review = conclusion_of(ana.served.service, ana.permit.matter).review
    assert (
        review.certificate.model_dump(mode="json") == bounds[-1] == ana.get("sample")["certificate"]
    )
    assert ana.cell(wrong["path"], wrong["provision"])["state"] == "unsettled"
    assert [check["id"] for check in ana.items("sample/checks")] == [c["id"] for c in checks]


def test_the_seed_stays_and_a_colleague_is_overruled_only_knowingly(ana):
    ana.call("POST", "sample", json={"seed": 7})
    ana.call("POST", "sample", 409, json={"seed": 8})
    ana.call("POST", "sample", 422, json={"bound": 5})
    ben, check = ana.colleague("Ben Doe"), ana.items("sample/checks")[0]
    judge(ana, {"id": "C0"}, True, 404)
    judge(ana, check, False)
    assert "Ana Roe" in judge(ben, check, True, 409)["error"]["message"]
    assert judge(ben, check, True, overrule=True)["certificate"]["checked_by"] == ["Ben Doe"]


def test_the_sample_shows_the_jurys_answer_whatever_was_decided_since(ana):
    ana.call("POST", "sample")
    check = next(each for each in ana.items("sample/checks") if each["state"] == "found")
    ana.decide("dismiss", ana.cell(check["path"], check["provision"]))
    assert check in ana.items("sample/checks")
    ana.finish()
    assert check in ana.items("sample/checks")
