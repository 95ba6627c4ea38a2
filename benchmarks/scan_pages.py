"""Made-up policy pages, printed and then scanned badly. The rules were set on one set of clauses and not the other."""

import random
import re
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

# {m} is money, {n} a count, {p} a percentage, {d} a date and {c} a product code.
CLAUSES = {
    "tuning": {
        "zh": """单笔退款超过{m}元的，客服不得自行处理，须由主管复核后在{n}个工作日内办结。
已经拆封的{c}型滤芯不予退货，质量问题除外。
自{d}起，出差住宿标准调整为每晚{m}元，超出部分不能报销。
未经书面批准，任何部门不得向供应商预付超过合同总价{p}的款项。
会员积分有效期为{n}个月，逾期未使用的积分自动清零。
仓库内禁止使用明火，违者每次罚款{m}元。
保修期内非人为损坏的设备免费维修，运费由公司承担。
试用期员工没有带薪年假，转正后每年可以休假{n}天。
无发票的支出一律按照{p}扣减，每月累计以{m}元为限。
客户应当在签收后{n}日内提出异议，并提供订单号和照片。
请勿将门禁卡借给他人，补办一张收取工本费{m}元。
各门店每天营业结束以后清点现金，并把结果报送财务部。""",
        "en": """Refunds above ${m} must not be paid until a second manager has signed, within {n} working days.
Opened cartridges of type {c} cannot be returned unless they are faulty.
From {d} the hotel allowance is ${m} a night, and no excess is repaid.
Do not pay a supplier more than {p} of the contract price in advance.
Points lapse after {n} months and are never exchanged for cash.
Nobody may enter the store room without a badge, and a new one costs ${m}.
Repairs are free during the warranty, and the company pays for carriage.
Staff on probation have no paid leave, and afterwards have {n} days a year.
A claim that does not have a receipt is cut by {p}, up to ${m} a month.
Customers should object within {n} days of delivery and quote the order number.
Neither the branch nor its agent may waive a fee of more than ${m}.
Each shop counts its cash at closing time and reports the total to the accounts office.""",
    },
    "held-out": {
        "zh": """租赁押金为{m}元，承租人未结清水电费的，押金暂不退还。
型号为{c}的电池不可托运，随身携带以{n}块为限。
本办法自{d}开始执行，此前签订的合同不受影响。
逾期付款的，每月按欠款的{p}加收违约金，最高为{m}元。
培训费用在{m}元以内的由部门负责人审批，无需报总经理。
严禁在消防通道堆放货物，发现后应在{n}小时内清理完毕。
非本单位车辆停放超过{n}小时的，每天收费{m}元。
体检当天早晨不要进食，报告将寄到员工登记的地址。
连续{n}个月没有交易的账户转为休眠状态，余额仍归客户所有。
采购金额达到{m}元时必须公开比价，不允许拆分订单。
经销商完成年度任务后可以获得{p}的返利，次年一季度结算。
档案室由行政部统一管理，借阅资料须当面登记并按时归还。""",
        "en": """The deposit is ${m} and is not returned while any bill remains unpaid.
Batteries of model {c} may never travel in the hold, and the cabin limit is {n}.
These rules apply from {d} and do not alter earlier contracts.
Late payment adds {p} of the debt each month, to a ceiling of ${m}.
Courses that cost under ${m} need no approval from the director.
Goods cannot be left in a fire lane, and must be cleared within {n} hours.
Visitors who park for over {n} hours without a permit pay ${m} a day.
Do not eat on the morning of the examination; the report comes by post.
An account with no trades for {n} months is closed, but none of its balance is lost.
Purchases of ${m} or more go to tender and shall not be split.
Dealers who meet the yearly target earn a rebate of {p}, paid in the spring.
The archive is kept by the office manager, who records every loan of a file.""",
    },
}
CLAUSES_A_PAGE = 10
A4_INCHES = 8.27, 11.69


class Wear(NamedTuple):
    dpi: int = 200
    # The Gaussian's deviation, in points.
    blur: float = 0
    skew: float = 0
    noise: float = 0
    jpeg_quality: int = 85


def policy(rng, texts, language, count=CLAUSES_A_PAGE):
    def filled(clause):
        year, month, day = rng.randint(2021, 2029), rng.randint(1, 12), rng.randint(1, 28)
        money = rng.choice([f"{rng.randint(20, 9999)}", f"{rng.randint(1000, 99999):,}", f"{rng.uniform(5, 900):.2f}"])
        return clause.format(
            m=money,
            n=rng.randint(2, 90),
            p=f"{rng.choice([rng.randint(2, 60), rng.randint(11, 99) / 10])}%",
            d=f"{year}年{month}月{day}日" if language == "zh" else f"{day} March {year}",
            c=f"{rng.choice(['KX', 'TR', 'MB', 'HD'])}-{rng.randint(100, 9999)}",
        )

    clauses = CLAUSES[texts][language].splitlines()
    return [filled(clause) for clause in rng.sample(clauses * -(-count // len(clauses)), count)]


def printed(paragraphs, font_path, points, dpi=300):
    page = Image.new("L", [round(side * dpi) for side in A4_INCHES], 255)
    font, draw = ImageFont.truetype(font_path, points * dpi / 72), ImageDraw.Draw(page)
    y = dpi
    for paragraph in paragraphs:
        line = ""
        for word in [*re.findall(r"[!-~]+ ?|.[，。]?", paragraph), None]:
            if word is None or font.getlength(line + word) > page.width - 2.2 * dpi:
                draw.text((1.1 * dpi, y), line, font=font, fill=20)
                line, y = "", y + 1.5 * font.size
            line += word or ""
        y += 0.6 * font.size
    return page


def scanned(page, wear, rng):
    """A PDF of one picture."""
    page = page.rotate(wear.skew, Image.Resampling.BICUBIC, fillcolor=255)
    page = page.resize([round(side * wear.dpi) for side in A4_INCHES], Image.Resampling.LANCZOS)
    page = page.filter(ImageFilter.GaussianBlur(wear.blur * wear.dpi / 72))
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, wear.noise, (page.height, page.width))
    page = Image.fromarray((0.96 * np.asarray(page) + grain).clip(0, 255).astype(np.uint8))
    page.save(saved := BytesIO(), "PDF", resolution=wear.dpi, quality=wear.jpeg_quality)
    return saved.getvalue()


def trial(seed, number, texts, fonts):
    """The paragraphs of a page, its wear and its scan. Every fifth is clean. `fonts` has a list for each language."""
    rng = random.Random(f"{seed} {number}")
    language = ("zh", "en")[number % 2]
    paragraphs, points = policy(rng, texts, language), rng.choice([9, 10.5, 12])
    wear = Wear(rng.choice([150, 200, 300]))
    if number % 5:
        blur, skew = rng.uniform(0.03, 0.14) * points, rng.uniform(-8, 8)
        wear = Wear(rng.choice([100, 150, 200]), blur, skew, rng.uniform(0, 8), rng.randint(40, 85))
    return paragraphs, wear, scanned(printed(paragraphs, rng.choice(fonts[language]), points), wear, rng)
