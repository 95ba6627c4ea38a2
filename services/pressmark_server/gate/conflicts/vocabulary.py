"""The words that the conflict check knows. Spaces part the entries, and a hyphen joins the words of one."""

# They can come and go in a rewording.
FILLERS = """
a an the this that these those it its they their them we our us you your he his him she her i my is are was were be
been being am do does did done has have had having will would get gets got of in on at to for by with from as into and
or but so then than if when where which who whom whose there here also still just please kindly note noted remember
reminder generally usually normally typically currently now all any each every per total about around approximately
roughly some such always however therefore additionally in-addition in-general as-a-rule in-order-to up-to at-most
at-least a-maximum-of a-minimum-of within during upon take takes last lasts come comes make made give given provide
provided offer offered set amount-to equal worth subject-to according-to be-aware keep-in-mind going-forward
from-now-on yes true y s ll re ve
的 地 得 了 着 过 是 为 在 于 对 对于 将 把 被 由 从 自 起 与 和 及 以及 或 或者 并 并且 且 而 则 就 即 都 均 也 还 仍
之 其 该 此 这 本 各 每 所 所有 全部 一律 统一 一般 通常 目前 现 现在 请 注意 请注意 温馨提示 提示 另外 此外 同时 如
如果 若 凡 当 时 的话 会 有 进行 予以 给予 提供 经 经过 通过 我们 我 您 你 约 大约 左右 共 总共 内 以内 之内 最多 至多
最高 至少 最少 达 可达 按 按照 根据 依据 需注意 规定 吗 呢 么 是否 才 方 能否 不仅 不但 无论 不论 不管 ✓ ✔ √ ✅
"""
# They come and go too, and they show that a sentence is a rule.
MODALS = """
must shall should can may need needs needed require requires required necessary mandatory allow allowed allows permit
permitted able entitled eligible have-to has-to
应 应当 应该 须 必须 需 需要 要 要求 务必 可 可以 能 能够 允许 准许 准 予 有权 支持 享 享受 享有
"""
NEGATIONS = """
not no never none cannot non neither nor without unable ineligible prohibited forbidden banned disallowed no-longer
false
不 未 没 没有 无 非 勿 否 禁止 严禁 无法 不再 不用 不必 不是 ✗ ✘ × ❌
"""
# Words in which such a character denies nothing.
PLAIN = "无期 没收 非法 不同 不断 不过 非常 无线 未来 不动产 不锈钢 除非 否则 有限 说明书"
# Each stands for "not" and the word after its slash.
NEGATED = """
unavailable/available unsupported/supported invalid/valid nonrefundable/refundable nontransferable/transferable
impossible/possible exclude/include unacceptable/acceptable reject/accept refuse/accept unnecessary/ optional/
"""
# A sentence that has one of these speaks of whatever its document is about.
POINTERS = (
    "this-product this-device this-model this-item this-plan the-product the-device it its he she 本 该 此 其 它 他 她"
)
FREE = "free free-of-charge 免费"

# Each line is one meaning.
SYNONYMS = """
price prices priced cost costs fee charge charged unit-price sell-for 价格 售价 单价 定价 报价 价钱 费用 收费 收取
customer client buyer shopper consumer user 客户 顾客 用户 买家 消费者
employee staff worker staff-member 员工 职工 职员 雇员
item product goods merchandise 商品 产品 货品 物品
buy bought purchase 购买 购入 购置
over above exceed exceeding more-than greater-than larger-than higher-than in-excess-of 超过 超出 高于 大于 多于 以上
under below less-than fewer-than lower-than 低于 少于 小于 不足 以下
review check inspect audit 审核 审查 复核 核查
approve approval authorize authorise authorization sign-off 批准 审批 核准 同意
ship shipping delivery deliver postage dispatch 配送 发货 寄出 发出 送达
运费 邮费 配送费 快递费
receive receipt obtain 收到 签收 收货 获得
request apply application ask 申请 提出
submit file send sent 提交 递交
process handle issue 处理 办理
finish complete 完成
start begin began begins commence 开始
end expire 结束 截止 到期
effective apply-from applies-from take-effect come-into-force in-force in-effect 生效 施行 实施 执行
pay paid payment 支付 付款 缴纳
reply respond response answer 回复 答复 响应
warranty guarantee 保修 质保 保固
keep kept retain store 保留 保存
use utilize utilise 使用
manager supervisor 经理 主管
manual manually by-hand 人工 手动
annual annually yearly year 每年 年度
monthly month 每月
daily day 每天 每日
after following 后 之后 以后
before prior-to in-advance ahead 前 之前 以前 提前
discount off 折扣 优惠
limit cap capped maximum 上限 限额
"""

# Each entry names one place. A slash parts its spellings.
REGIONS = """
north/northern/北区/北方/北部 south/southern/南区/南方/南部 east/eastern/东区/东部 west/western/西区/西部 central/中部
northeast/东北 northwest/西北 southeast/东南 southwest/西南 midwest north-china/华北 south-china/华南 east-china/华东
central-china/华中 华西 domestic/国内/境内 偏远地区 港澳台 港澳 江浙沪
overseas/international/abroad/海外/境外/国际/国外 china/mainland/mainland-china/cn/中国/大陆/内地/中国大陆
hong-kong/hk/香港/中国香港 macau/macao/澳门 taiwan/台湾 asia/apac/asia-pacific/亚洲/亚太 southeast-asia/东南亚
europe/european/eu/emea/欧洲/欧盟 north-america/北美 latin-america/south-america/latam/南美/拉美 africa/非洲
middle-east/中东 usa/united-states/美国 uk/united-kingdom/britain/england/英国 canada/加拿大 mexico/墨西哥 brazil/巴西
germany/德国 france/法国 spain/西班牙 italy/意大利 netherlands/荷兰 ireland/爱尔兰 sweden/瑞典 norway/挪威 poland/波兰
switzerland/瑞士 austria/奥地利 belgium/比利时 denmark/丹麦 portugal/葡萄牙 scotland/苏格兰 wales russia/俄罗斯
japan/日本 korea/south-korea/韩国 india/印度 singapore/新加坡 malaysia/马来西亚 thailand/泰国 vietnam/越南
indonesia/印尼/印度尼西亚 philippines/菲律宾 australia/澳大利亚/澳洲 new-zealand/新西兰 uae/dubai/阿联酋/迪拜
beijing/北京 shanghai/上海 tianjin/天津 chongqing/重庆 guangzhou/广州 shenzhen/深圳 hangzhou/杭州 nanjing/南京
chengdu/成都 wuhan/武汉 suzhou/苏州 西安 长沙 郑州 青岛 厦门 宁波 合肥 济南 沈阳 大连 昆明 福州 东莞 佛山 无锡 哈尔滨
河北 山西 辽宁 吉林 黑龙江 jiangsu/江苏 zhejiang/浙江 安徽 福建 江西 山东 河南 湖北 湖南 guangdong/广东 海南
sichuan/四川 贵州 云南 陕西 甘肃 青海 内蒙古 广西 tibet/西藏 宁夏 xinjiang/新疆 new-york/纽约 california/加州 texas
florida alaska hawaii washington oregon chicago boston seattle los-angeles san-francisco london/伦敦 manchester
paris/巴黎 berlin/柏林 munich madrid tokyo/东京 sydney/悉尼 toronto vancouver
"""
CHANNELS = """
online/website/web-store/web-shop/e-commerce/线上/网上/网店/官网/电商/在线
offline/in-store/in-stores/retail-store/physical-store/线下/门店/实体店 retail/零售 wholesale/批发
direct-sales/直销/直营 dealer/distributor/reseller/经销/经销商/分销/代理商 franchise/加盟 partner/合作伙伴 marketplace
app/mobile-app 小程序 by-phone/telesales/电销 amazon/亚马逊 ebay tmall/天猫 taobao/淘宝 jd/京东 拼多多
tiktok/douyin/抖音 美团 直播
"""
EDITIONS = """
basic/基础版/基本版 standard/标准版 pro/professional/专业版 premium/高级版 enterprise/企业版 旗舰版 个人版 团队版
青春版 starter lite mini plus ultra gold/金卡/黄金 silver/银卡/白银 platinum/白金/铂金 diamond/钻石 bronze vip
"""

# In a title or a heading, these say what sort of document it is, and the next what it deals with: not which product.
GENERIC = """
policy policies rule regulation term condition notice announcement memo bulletin circular question answer guideline
handbook procedure sop overview summary introduction detail general information info document doc file page sheet list
table section chapter part article appendix copy version edition revision revised update updated new old latest
current final draft amended amendment supplement change adjustment official internal company help center centre other
misc test sample reference quick note letter newsletter catalog catalogue data csv xlsx md txt pdf docx v q h fy rev
no spring summer autumn fall winter quarter holiday season first second third
政策 规定 规则 规范 制度 办法 条例 细则 条款 须知 通知 公告 通告 备忘录 问答 问题 指引 流程 概述 简介 总则 附则 说明
附录 附件 文档 文件 表 清单 一览 列表 目录 副本 版 版本 新 旧 最新 新版 旧版 修订 更新 补充 调整 变更 正式 内部 公司
帮助 中心 其他 测试 摘要 汇总 要点 关于 管理 标准 事项 守则 春季 夏季 秋季 冬季 季度 中华人民共和国
"""
TOPICS = """
customer employee item support service sales after-sales finance hr operations team agent training onboarding office
refund return exchange cancellation ship order pay billing invoice account membership expense travel leave
reimbursement benefit promotion privacy security
客服 服务 售后 销售 财务 人事 行政 运营 培训 入职 话术 退款 退货 换货 退换货 运费 物流 订单 发票 账户 会员 差旅 报销
请假 休假 考勤 福利 活动 促销 隐私 安全
"""
# These say so too, but often follow a product's name.
FRAMES = "faq guide manual 常见问题 指南 手册"
# The names of metadata fields that say where, how or for what a document holds. Each line is one field.
QUALIFIERS = """
region area territory zone market 地区 区域 大区 市场 适用地区 适用区域 销售区域
country 国家
province 省份
city 城市
store branch location 门店
channel sales-channel platform 渠道 销售渠道 适用渠道 平台
product product-name product-line 产品 商品 产品名称 产品线 适用产品
model sku 型号 产品型号 机型
plan tier 套餐
brand 品牌
currency 币种
"""
# Columns whose numbers name a thing, and two kinds that do not say which thing a row is about.
NAMING_COLUMNS = "sku code id model size spec part capacity 编号 编码 代码 货号 型号 规格 容量 尺寸 条码"
SERIAL_COLUMNS = "# no no. serial index 序号"
REMARK_COLUMNS = "remark remarks note notes comment comments 备注 说明"
