"""What a stemmer does not know about English and Russian."""

# Not "may" or "will", which are also a month and a name.
_ENGLISH_STOP_WORDS = """
a about above after again against all also am an and any are as at be because been before being below
between both but by can cannot could did do does doing done down during each few for from further had has
have having he her here hers herself him himself his how i if in into is it its itself just me might more
most must my myself no nor not of off on once only or other our ours ourselves out over same shall she
should so some such than that the their theirs them themselves then there these they this those through to
too under until up us very was we were what when where which while who whom whose why with would you your
yours yourself yourselves
"""
_RUSSIAN_STOP_WORDS = """
а без бы был была были было быть в вам вас ваш ваша ваше ваши ведь во вот все всего всех вы где да для до
его ее ей ему если есть еще ж же за зачем здесь и из или им их к как какая какие каким каких какого какое
каком какой какую ко когда кого ком кому которая которые который кто куда ли либо меня мне мной мое
моего моей моем моему мои моим моих мой мою моя мы на над нам нас наш наша наше наши не него нее ней нем
нет ни них но ну о об он она они оно от откуда по под после почему при про с свое своего своей свои свой
свою своя себе себя сколько со та так также там твой твоя те тебе тебя тем то тогда того тоже только том
тот ты у уже чего чей чем что чтобы чье чья эта эти этим этих это этого этой этом этот эту я
"""
STOP_WORDS = frozenset(_ENGLISH_STOP_WORDS.split() + _RUSSIAN_STOP_WORDS.split())

# They ask for what was said without saying about what.
WORDS_OF_TELLING = """
say talk tell discuss mention write speak happen chat conversation note document
говорил говорили сказал рассказывал обсуждали писал произошло случилось разговор заметка документ
"""
WORDS_OF_TIME = """
ago last next recently yesterday today tonight tomorrow week weekend month year spring summer autumn winter
monday tuesday wednesday thursday friday saturday sunday
january february march april june july august september october november december
назад прошлый следующий недавно вчера позавчера сегодня завтра неделя выходные месяц год
понедельник вторник среда четверг пятница суббота воскресенье
весна лето осень зима май мае мая
январь февраль март апрель июнь июль август сентябрь октябрь ноябрь декабрь
"""

# A question says "did you buy" where its answer says "bought". Forms that are as often another word
# ("left", "rose", "bit") are not here.
_IRREGULAR = """
become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
child:children choose:chose,chosen come:came draw:drew,drawn drink:drank,drunk drive:drove,driven
eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found fly:flew,flown foot:feet
forget:forgot,forgotten get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hear:heard
hide:hid,hidden hold:held keep:kept know:knew,known lead:led learn:learnt lend:lent lose:lost make:made
man:men mean:meant meet:met mouse:mice pay:paid ride:rode,ridden run:ran say:said see:saw,seen seek:sought
sell:sold send:sent shoot:shot sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent
stand:stood steal:stole,stolen swim:swam,swum take:took,taken teach:taught tell:told think:thought
throw:threw,thrown tooth:teeth understand:understood wake:woke,woken wear:wore,worn win:won woman:women
write:wrote,written
"""
IRREGULAR_FORMS = {
    form: base
    for base, forms in (entry.split(":") for entry in _IRREGULAR.split())
    for form in forms.split(",")
}
