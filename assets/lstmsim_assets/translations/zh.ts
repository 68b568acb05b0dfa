<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
    <context>
        <name>lstmsim</name>
        <message>
            <source>$c_t$ is an equation. Start a line with “- ” for a list.</source>
            <translation>$c_t$ 是公式。行首写“- ”即为列表。</translation>
        </message>
        <message>
            <source>0 always takes the likeliest token. Higher is more random.</source>
            <translation>为 0 时总是取最可能的词元，越高越随机。</translation>
        </message>
        <message>
            <source>0 takes the likeliest token. 1 samples by the model's own probabilities.</source>
            <translation>0 表示总取最可能的词元，1 表示按模型自己的概率采样。</translation>
        </message>
        <message>
            <source>1 unit</source>
            <translation>1 个单元</translation>
        </message>
        <message>
            <source>1. Set up any view, and press Ctrl+Shift+A to add it as a scene.</source>
            <translation>1. 调好任意视图，按 Ctrl+Shift+A 把它添加为场景。</translation>
        </message>
        <message>
            <source>2. Play the lesson, and press F2 to word a scene. Or edit its file as it plays.</source>
            <translation>2. 播放课程，按 F2 撰写场景的文字；也可以边播放边编辑它的文件。</translation>
        </message>
        <message>
            <source>3. Give students the file, with the folder of models beside it if there is one.</source>
            <translation>3. 把文件发给学生；旁边如有模型文件夹，请一并发送。</translation>
        </message>
        <message>
            <source>: rate too high</source>
            <translation>：学习率过高</translation>
        </message>
        <message>
            <source>A GIF has 1 to {most} frames. Choose another run of steps.</source>
            <translation>GIF 应有 1 到 {most} 帧。请另选一段时间步。</translation>
        </message>
        <message>
            <source>A PyTorch model that forecasts the visitors</source>
            <translation>预测访客数的 PyTorch 模型</translation>
        </message>
        <message>
            <source>A batch goes on from the last one, in the state that it ended in.</source>
            <translation>每个批量接着上一个批量，从它结束时的状态开始。</translation>
        </message>
        <message>
            <source>A bidirectional model needs the whole sequence. Turn truncation off.</source>
            <translation>双向模型需要完整的序列。请关闭截断。</translation>
        </message>
        <message>
            <source>A blind guess would give each answer {share}.</source>
            <translation>盲猜会给每个答案 {share}。</translation>
        </message>
        <message>
            <source>A built-in lesson's number</source>
            <translation>内置课程的编号</translation>
        </message>
        <message>
            <source>A built-in model takes no vocabulary and no assumptions.</source>
            <translation>内置模型不能另行指定词表或假设。</translation>
        </message>
        <message>
            <source>A built-in model takes no {option}.</source>
            <translation>内置模型不接受 {option}。</translation>
        </message>
        <message>
            <source>A class has too few test texts to tell.</source>
            <translation>有一个类别的测试文本太少，无法判断。</translation>
        </message>
        <message>
            <source>A clause in between</source>
            <translation>中间隔着从句</translation>
        </message>
        <message>
            <source>A file of mine…</source>
            <translation>我自己的文件…</translation>
        </message>
        <message>
            <source>A frame for each stage</source>
            <translation>每个阶段一帧</translation>
        </message>
        <message>
            <source>A gate is clamped between 0 and 1, not at {value:g}.</source>
            <translation>门只能固定在 0 到 1 之间，不能是 {value:g}。</translation>
        </message>
        <message>
            <source>A layer has (gates + candidate) × units × (inputs + 1 bias) parameters.</source>
            <translation>一层有（门 + 候选值）× 单元数 ×（输入数 + 1 个偏置）个参数。</translation>
        </message>
        <message>
            <source>A layer has (gates + candidate) × units × (inputs + units + 2 biases) parameters, as in PyTorch. PyTorch gives the input and the state a bias each, where a textbook has one. So a textbook counts {fewer:,} fewer: {count:,}.</source>
            <translation>与 PyTorch 相同，一层有（门 + 候选值）× 单元数 ×（输入数 + 单元数 + 2 个偏置）个参数。PyTorch 给输入和状态各一个偏置，教科书只有一个。所以教科书少算 {fewer:,} 个，共 {count:,} 个。</translation>
        </message>
        <message>
            <source>A layer has 1 to {limit:,} units, not {units:,}.</source>
            <translation>每层应有 1 到 {limit:,} 个单元，不能是 {units:,} 个。</translation>
        </message>
        <message>
            <source>A lesson for lstmsim. Word and reorder its scenes here: the app reloads as you save.
In a caption, $c_t$ is an equation, and {token} or {forget_gate} comes from the run.
To ask the class first, give a scene a question = '''…'''.</source>
            <translation>lstmsim 的课程文件。可在此编写和调整场景：保存后程序会自动重新加载。
解说中的 $c_t$ 是公式，{token}、{forget_gate} 等取自实际运行结果。
想先向学生提问，就给场景加上 question = '''…'''。</translation>
        </message>
        <message>
            <source>A lesson has 1 to {most} scenes, each begun by [[scene]].</source>
            <translation>一课应有 1 到 {most} 个场景，每个以 [[scene]] 开头。</translation>
        </message>
        <message>
            <source>A lesson needs at least one scene.</source>
            <translation>一节课至少需要一个场景。</translation>
        </message>
        <message>
            <source>A line break cannot be a token in a list of lines. Use JSON.</source>
            <translation>每行一个词元时，换行符不能作为词元。请使用 JSON。</translation>
        </message>
        <message>
            <source>A long clause</source>
            <translation>很长的从句</translation>
        </message>
        <message>
            <source>A long quote</source>
            <translation>长引语</translation>
        </message>
        <message>
            <source>A model can be bidirectional or have attention, but not both.</source>
            <translation>模型可以是双向的，也可以带注意力，但不能两者兼有。</translation>
        </message>
        <message>
            <source>A model diverged, and stopped on its last good weights. Lower the learning rate, or clip.</source>
            <translation>有模型发散了，已停在最后一组正常的权重上。请降低学习率，或使用梯度裁剪。</translation>
        </message>
        <message>
            <source>A model has 1 to {limit} layers, not {layers}.</source>
            <translation>模型应有 1 到 {limit} 层，不能是 {layers} 层。</translation>
        </message>
        <message>
            <source>A model that generates English</source>
            <translation>会生成英文的模型</translation>
        </message>
        <message>
            <source>A model that generates Tang poems</source>
            <translation>会生成唐诗的模型</translation>
        </message>
        <message>
            <source>A model that was trained with CrossEntropyLoss chooses a class. With BCELoss or BCEWithLogitsLoss it gives probabilities, and with MSELoss numbers or a forecast.</source>
            <translation>用 CrossEntropyLoss 训练的模型选出一个类别；用 BCELoss 或 BCEWithLogitsLoss 训练的模型给出概率；用 MSELoss 训练的模型给出数值或预测值。</translation>
        </message>
        <message>
            <source>A model with attention reads at most {limit:,} tokens, not {steps:,}.</source>
            <translation>带注意力的模型最多读 {limit:,} 个词元，而不是 {steps:,} 个。</translation>
        </message>
        <message>
            <source>A new subject</source>
            <translation>换了新主语</translation>
        </message>
        <message>
            <source>A newer lstmsim wrote this file (format {found}; this one reads up to {known}). Update lstmsim to open it.</source>
            <translation>这个文件来自更新的 lstmsim（格式 {found}；本版本最高支持 {known}）。请升级 lstmsim 后再打开。</translation>
        </message>
        <message>
            <source>A noun next to the verb</source>
            <translation>名词紧挨着动词</translation>
        </message>
        <message>
            <source>A path needs two hidden units, and a state that changes.</source>
            <translation>画出轨迹需要至少两个隐藏单元，并且状态要有变化。</translation>
        </message>
        <message>
            <source>A popular argument treats Z as 1. That nearly holds for {near_one} of this run. In the other {rest}, a step loses a tenth or more.</source>
            <translation>一种流行的论证把 Z 当作 1。本次运行中有 {near_one} 大致如此；其余 {rest} 每一步至少损失十分之一。</translation>
        </message>
        <message>
            <source>A question</source>
            <translation>一个问句</translation>
        </message>
        <message>
            <source>A question and its answer</source>
            <translation>一问一答</translation>
        </message>
        <message>
            <source>A quotation mark in row {row} encloses lines that look like rows of their own.</source>
            <translation>第 {row} 行的引号括住了几行内容，而它们看起来是独立的数据行。</translation>
        </message>
        <message>
            <source>A race has 1 to {most} models.</source>
            <translation>一次对比训练应有 1 到 {most} 个模型。</translation>
        </message>
        <message>
            <source>A saved model's name must end in .safetensors.</source>
            <translation>保存模型时，文件名必须以 .safetensors 结尾。</translation>
        </message>
        <message>
            <source>A series needs numbers between −1e100 and 1e100.</source>
            <translation>时间序列的数值必须在 −1e100 到 1e100 之间。</translation>
        </message>
        <message>
            <source>A short quote</source>
            <translation>短引语</translation>
        </message>
        <message>
            <source>A start state is a list with one entry like {example} for each layer and direction. This model has {count}.</source>
            <translation>初始状态是一个列表，每一层的每个方向对应一项，形如 {example}。此模型需要 {count} 项。</translation>
        </message>
        <message>
            <source>A step</source>
            <translation>阶跃</translation>
        </message>
        <message>
            <source>A step with no target adds nothing to the loss.</source>
            <translation>没有目标的步不计入损失。</translation>
        </message>
        <message>
            <source>A sweep has at most {gaps} distances.</source>
            <translation>一次间隔比较最多有 {gaps} 种间隔。</translation>
        </message>
        <message>
            <source>A table of daily visitors, to forecast</source>
            <translation>每日访客数的表格，用于预测</translation>
        </message>
        <message>
            <source>A table of labelled reviews, to classify</source>
            <translation>带标签的评论表格，用于分类</translation>
        </message>
        <message>
            <source>A value needs straight quotation marks, not curly ones.</source>
            <translation>值要用英文直引号，不能用弯引号。</translation>
        </message>
        <message>
            <source>A wave</source>
            <translation>波形</translation>
        </message>
        <message>
            <source>A weight’s gradient is δ × what the weight multiplied, added up over the steps.</source>
            <translation>权重的梯度等于 δ × 与该权重相乘的数，再对各步求和。</translation>
        </message>
        <message>
            <source>A what-if change clamps this at {value}, whatever the equation gives.</source>
            <translation>干预实验把它固定为 {value}，与公式的结果无关。</translation>
        </message>
        <message>
            <source>A what-if change gave unit {unit} {meaning} at {token}. It still holds it.</source>
            <translation>一项改动在{token}处让单元 {unit} 记住了{meaning}，它现在仍然保持着。</translation>
        </message>
        <message>
            <source>A what-if change sets the {quantity} of unit {unit} to {value}.</source>
            <translation>干预实验把单元 {unit} 的{quantity}设为 {value}。</translation>
        </message>
        <message>
            <source>Ablate</source>
            <translation>消融</translation>
        </message>
        <message>
            <source>Ablate a unit: keep its states at zero.</source>
            <translation>消融一个单元：让它的状态保持为零。</translation>
        </message>
        <message>
            <source>Ablate it</source>
            <translation>消融它</translation>
        </message>
        <message>
            <source>About</source>
            <translation>简介</translation>
        </message>
        <message>
            <source>About lstmsim</source>
            <translation>关于 lstmsim</translation>
        </message>
        <message>
            <source>About this model</source>
            <translation>关于此模型</translation>
        </message>
        <message>
            <source>Accuracy</source>
            <translation>准确率</translation>
        </message>
        <message>
            <source>Accuracy by length</source>
            <translation>不同长度下的准确率</translation>
        </message>
        <message>
            <source>Accuracy of the baseline</source>
            <translation>基线的准确率</translation>
        </message>
        <message>
            <source>Accuracy on longer sequences</source>
            <translation>更长序列上的准确率</translation>
        </message>
        <message>
            <source>Accuracy on the test</source>
            <translation>测试集准确率</translation>
        </message>
        <message>
            <source>Activation</source>
            <translation>激活函数</translation>
        </message>
        <message>
            <source>Add</source>
            <translation>添加</translation>
        </message>
        <message>
            <source>Add a model</source>
            <translation>添加模型</translation>
        </message>
        <message>
            <source>Add a question</source>
            <translation>添加问题</translation>
        </message>
        <message>
            <source>Add scenes to a new or an existing lesson</source>
            <translation>向新建或已有的课程添加场景</translation>
        </message>
        <message>
            <source>Add scenes to it</source>
            <translation>向其中添加场景</translation>
        </message>
        <message>
            <source>Add this view as a scene</source>
            <translation>把当前视图添加为场景</translation>
        </message>
        <message>
            <source>Add to the applications menu</source>
            <translation>添加到应用程序菜单</translation>
        </message>
        <message>
            <source>Add without the data</source>
            <translation>添加，但不包含数据</translation>
        </message>
        <message>
            <source>Add “{field}” to this scene in a text editor first.</source>
            <translation>请先在文本编辑器中给这个场景加上“{field}”。</translation>
        </message>
        <message>
            <source>Added scene {number} to {name}.</source>
            <translation>已把场景 {number} 添加到 {name}。</translation>
        </message>
        <message>
            <source>Adding</source>
            <translation>加法问题</translation>
        </message>
        <message>
            <source>After the LSTM</source>
            <translation>LSTM 之后</translation>
        </message>
        <message>
            <source>After training</source>
            <translation>训练后</translation>
        </message>
        <message>
            <source>After “{token}”, the model expects “{guess}” ({chance}).</source>
            <translation>读完“{token}”，模型预测“{guess}”（{chance}）。</translation>
        </message>
        <message>
            <source>Agreement in running text</source>
            <translation>连续文本中的主谓一致</translation>
        </message>
        <message>
            <source>All cards</source>
            <translation>所有卡片</translation>
        </message>
        <message>
            <source>All files</source>
            <translation>所有文件</translation>
        </message>
        <message>
            <source>All rows</source>
            <translation>所有行</translation>
        </message>
        <message>
            <source>All the test</source>
            <translation>整个测试集</translation>
        </message>
        <message>
            <source>All units</source>
            <translation>全部单元</translation>
        </message>
        <message>
            <source>All {count:,}</source>
            <translation>全部 {count:,} 个</translation>
        </message>
        <message>
            <source>Also read</source>
            <translation>同时读取</translation>
        </message>
        <message>
            <source>An answer to generate</source>
            <translation>待生成的答案</translation>
        </message>
        <message>
            <source>An array is read as it stands: a table’s options do not apply.</source>
            <translation>数组按原样读取，表格的选项不适用。</translation>
        </message>
        <message>
            <source>An equation cannot define commands.</source>
            <translation>公式中不能定义命令。</translation>
        </message>
        <message>
            <source>An irregular plural</source>
            <translation>不规则复数</translation>
        </message>
        <message>
            <source>Another model is called {name}.</source>
            <translation>已有模型名为{name}。</translation>
        </message>
        <message>
            <source>Another number of steps</source>
            <translation>其他步数</translation>
        </message>
        <message>
            <source>Another program has changed this scene. Copy your words, and edit it again.</source>
            <translation>另一个程序改动了这个场景。请先复制你写的文字，再重新编辑。</translation>
        </message>
        <message>
            <source>Another program has just saved the file. Try again.</source>
            <translation>另一个程序刚刚保存了这个文件。请重试。</translation>
        </message>
        <message>
            <source>Answer the questions about this model first.</source>
            <translation>请先回答关于这个模型的问题。</translation>
        </message>
        <message>
            <source>Answer the questions…</source>
            <translation>回答问题…</translation>
        </message>
        <message>
            <source>Any text</source>
            <translation>任意文本</translation>
        </message>
        <message>
            <source>Apply one update</source>
            <translation>更新一次</translation>
        </message>
        <message>
            <source>Are ordinary characters</source>
            <translation>是普通字符</translation>
        </message>
        <message>
            <source>As a Python list, after cutting, scaling and padding</source>
            <translation>以 Python 列表形式，已经过切分、缩放和填充</translation>
        </message>
        <message>
            <source>As a table</source>
            <translation>作为表格</translation>
        </message>
        <message>
            <source>As entered by hand</source>
            <translation>手工输入的模型</translation>
        </message>
        <message>
            <source>As imported</source>
            <translation>导入时的状态</translation>
        </message>
        <message>
            <source>As text</source>
            <translation>作为文本</translation>
        </message>
        <message>
            <source>Asked before the caption is shown</source>
            <translation>在显示解说之前提问</translation>
        </message>
        <message>
            <source>Assumed, as the file does not say</source>
            <translation>文件未说明，按如下假设</translation>
        </message>
        <message>
            <source>Assumed: {answers}. See `lstmsim inspect`.</source>
            <translation>已假设：{answers}。详见 `lstmsim inspect`。</translation>
        </message>
        <message>
            <source>At</source>
            <translation>取值</translation>
        </message>
        <message>
            <source>At a missing value</source>
            <translation>遇到缺失值</translation>
        </message>
        <message>
            <source>At most {most} numbers can be pasted at once.</source>
            <translation>一次最多粘贴 {most} 个数。</translation>
        </message>
        <message>
            <source>At {token}, attention gives {share} of its weight to step {step}, {other}.</source>
            <translation>在{token}处，注意力把 {share} 的权重给了第 {step} 步的{other}。</translation>
        </message>
        <message>
            <source>At {token}, the memory of unit {unit} faded: only {share} of it was kept.</source>
            <translation>在{token}处，单元 {unit} 的记忆变淡了：只保留了 {share}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} erased its memory: only {share} of it was kept.</source>
            <translation>在{token}处，单元 {unit} 清除了记忆：只保留了 {share}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} has lost {meaning}.</source>
            <translation>在{token}处，单元 {unit} 不再记着{meaning}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} holds neither {positive} nor {negative}.</source>
            <translation>在{token}处，单元 {unit} 记着的既不是{positive}也不是{negative}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} kept only {share} of its memory and stored {added}.</source>
            <translation>在{token}处，单元 {unit} 只保留了 {share} 的记忆，并存入 {added}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} kept {share} of its memory and added almost nothing.</source>
            <translation>在{token}处，单元 {unit} 保留了 {share} 的记忆，几乎没有加入新内容。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} stored almost nothing. Its memory is {new}.</source>
            <translation>在{token}处，单元 {unit} 几乎什么也没存。它的记忆是 {new}。</translation>
        </message>
        <message>
            <source>At {token}, unit {unit} stored {added} in its memory, which is now {new}.</source>
            <translation>在{token}处，单元 {unit} 存入了 {added}，记忆变为 {new}。</translation>
        </message>
        <message>
            <source>Attention</source>
            <translation>注意力</translation>
        </message>
        <message>
            <source>Attention gives it a shortcut past the steps between.</source>
            <translation>注意力为梯度提供了一条捷径，跳过中间的各步。</translation>
        </message>
        <message>
            <source>Automatic</source>
            <translation>自动</translation>
        </message>
        <message>
            <source>Back</source>
            <translation>返回</translation>
        </message>
        <message>
            <source>Back from step {step:,}, the gradient stays above 1/1000 for {count:,} of {all:,} steps.</source>
            <translation>从第 {step:,} 步往回的 {all:,} 步中，梯度有 {count:,} 步保持在 1/1000 以上。</translation>
        </message>
        <message>
            <source>Back through step {step}</source>
            <translation>反向经过第 {step} 步</translation>
        </message>
        <message>
            <source>Back to the opening screen</source>
            <translation>回到起始画面</translation>
        </message>
        <message>
            <source>Back to the script</source>
            <translation>回到讲稿</translation>
        </message>
        <message>
            <source>Back to the sequence</source>
            <translation>回到序列</translation>
        </message>
        <message>
            <source>Backward pass</source>
            <translation>反向传播</translation>
        </message>
        <message>
            <source>Balanced accuracy on the test</source>
            <translation>测试集平衡准确率</translation>
        </message>
        <message>
            <source>Balanced accuracy on {part}: {scores}.</source>
            <translation>{part}上的平衡准确率：{scores}。</translation>
        </message>
        <message>
            <source>Balanced accuracy, the mean recall, is {balanced}. Plain accuracy is {accuracy}, and the commonest class gets {chance}.</source>
            <translation>平衡准确率（各类召回率的平均）为 {balanced}。普通准确率为 {accuracy}，总猜最常见类别可得 {chance}。</translation>
        </message>
        <message>
            <source>Batch size</source>
            <translation>批量大小</translation>
        </message>
        <message>
            <source>Before and after training</source>
            <translation>训练前后</translation>
        </message>
        <message>
            <source>Before layer {depth}</source>
            <translation>第 {depth} 层之前</translation>
        </message>
        <message>
            <source>Before output layers</source>
            <translation>输出层之前</translation>
        </message>
        <message>
            <source>Before the last dense layer</source>
            <translation>最后一个全连接层之前</translation>
        </message>
        <message>
            <source>Before training</source>
            <translation>训练前</translation>
        </message>
        <message>
            <source>Before training, the gradient that reaches {token} is between {least} and {most} times that at the loss.</source>
            <translation>训练前，传到{token}的梯度是损失处的 {least} 到 {most} 倍。</translation>
        </message>
        <message>
            <source>Best at update {update:,}: validation loss {loss}</source>
            <translation>第 {update:,} 次更新时最佳：验证损失 {loss}</translation>
        </message>
        <message>
            <source>Between dense layers</source>
            <translation>全连接层之间</translation>
        </message>
        <message>
            <source>Bidirectional</source>
            <translation>双向</translation>
        </message>
        <message>
            <source>Blank the screen</source>
            <translation>黑屏</translation>
        </message>
        <message>
            <source>Books differ, so choose what yours uses.</source>
            <translation>各教材的约定不同，请选择你的教材所用的一种。</translation>
        </message>
        <message>
            <source>Bracket depth</source>
            <translation>括号深度</translation>
        </message>
        <message>
            <source>Brackets and quotes</source>
            <translation>括号与引号</translation>
        </message>
        <message>
            <source>But the text has {token}.</source>
            <translation>但文本里是{token}。</translation>
        </message>
        <message>
            <source>By hand</source>
            <translation>手动输入</translation>
        </message>
        <message>
            <source>By the column “{name}”</source>
            <translation>按“{name}”列</translation>
        </message>
        <message>
            <source>Cancel</source>
            <translation>取消</translation>
        </message>
        <message>
            <source>Candidate</source>
            <translation>候选</translation>
        </message>
        <message>
            <source>Caption</source>
            <translation>解说</translation>
        </message>
        <message>
            <source>Carry the state from batch to batch</source>
            <translation>在批量之间延续状态</translation>
        </message>
        <message>
            <source>Cell</source>
            <translation>细胞</translation>
        </message>
        <message>
            <source>Change the answers…</source>
            <translation>修改回答…</translation>
        </message>
        <message>
            <source>Change the loss</source>
            <translation>更改损失函数</translation>
        </message>
        <message>
            <source>Change the model</source>
            <translation>修改模型</translation>
        </message>
        <message>
            <source>Change the race</source>
            <translation>修改对比训练</translation>
        </message>
        <message>
            <source>Change the sweep</source>
            <translation>修改间隔比较的设置</translation>
        </message>
        <message>
            <source>Change this model</source>
            <translation>修改这个模型</translation>
        </message>
        <message>
            <source>Changes</source>
            <translation>改动</translation>
        </message>
        <message>
            <source>Characters</source>
            <translation>字符</translation>
        </message>
        <message>
            <source>Characters, from a vocabulary of {count:,}</source>
            <translation>字符，词表大小 {count:,}</translation>
        </message>
        <message>
            <source>Check</source>
            <translation>核对</translation>
        </message>
        <message>
            <source>Check against my model</source>
            <translation>与我的模型核对</translation>
        </message>
        <message>
            <source>Check against my model…</source>
            <translation>与我的模型核对…</translation>
        </message>
        <message>
            <source>Check another input to tell these apart.</source>
            <translation>请再核对一个输入，以区分这几种情况。</translation>
        </message>
        <message>
            <source>Checking…</source>
            <translation>正在核对…</translation>
        </message>
        <message>
            <source>Checkpoint</source>
            <translation>检查点</translation>
        </message>
        <message>
            <source>Chinese</source>
            <translation>中文</translation>
        </message>
        <message>
            <source>Choose a model</source>
            <translation>选择模型</translation>
        </message>
        <message>
            <source>Choose a preset</source>
            <translation>选择预设</translation>
        </message>
        <message>
            <source>Choose a tokenizer or vocabulary…</source>
            <translation>选择分词器或词表…</translation>
        </message>
        <message>
            <source>Choose an example</source>
            <translation>选择示例</translation>
        </message>
        <message>
            <source>Choose “was” or “were” for a subject that random words have pushed back.</source>
            <translation>主语被一串随机的词隔开，为它选出 was 或 were。</translation>
        </message>
        <message>
            <source>Choose…</source>
            <translation>请选择…</translation>
        </message>
        <message>
            <source>Chosen models</source>
            <translation>所选模型</translation>
        </message>
        <message>
            <source>Chrono initialisation (a variant)</source>
            <translation>Chrono 初始化（变体）</translation>
        </message>
        <message>
            <source>Clamp</source>
            <translation>固定</translation>
        </message>
        <message>
            <source>Clamp a gate or a state to a fixed value.</source>
            <translation>把一个门或状态固定为选定的值。</translation>
        </message>
        <message>
            <source>Clamp it at {value}</source>
            <translation>固定为 {value}</translation>
        </message>
        <message>
            <source>Clamp the unit at its usual value where the property is highest.</source>
            <translation>把该单元固定在这一属性最高时它通常的值。</translation>
        </message>
        <message>
            <source>Clamp the unit at its usual value where the property is lowest.</source>
            <translation>把该单元固定在这一属性最低时它通常的值。</translation>
        </message>
        <message>
            <source>Clamp the {name} at {value}</source>
            <translation>把{name}固定为 {value}</translation>
        </message>
        <message>
            <source>Clamp unit {unit} off</source>
            <translation>把单元 {unit} 固定为关</translation>
        </message>
        <message>
            <source>Clamp unit {unit} on</source>
            <translation>把单元 {unit} 固定为开</translation>
        </message>
        <message>
            <source>Classes</source>
            <translation>类别</translation>
        </message>
        <message>
            <source>Classes over time</source>
            <translation>各类别随时间的变化</translation>
        </message>
        <message>
            <source>Click a unit to follow it.</source>
            <translation>点击一个单元来跟踪它。</translation>
        </message>
        <message>
            <source>Click one to follow it</source>
            <translation>点击一个单元即可跟踪</translation>
        </message>
        <message>
            <source>Clip at</source>
            <translation>裁剪阈值</translation>
        </message>
        <message>
            <source>Clipping keeps the update small, but shrinks every term alike. The last step's share stays {near}, and the far half's {far}.</source>
            <translation>裁剪让更新保持较小，但每一项都按同样的比例缩小。最后一步仍占 {near}，较远的一半仍占 {far}。</translation>
        </message>
        <message>
            <source>Clipping limit</source>
            <translation>裁剪阈值</translation>
        </message>
        <message>
            <source>Close</source>
            <translation>关闭</translation>
        </message>
        <message>
            <source>Close the bracket or quote that opened the text, past the pairs inside it.</source>
            <translation>越过里面成对的符号，闭合文本开头的括号或引号。</translation>
        </message>
        <message>
            <source>Close the window</source>
            <translation>关闭窗口</translation>
        </message>
        <message>
            <source>Column</source>
            <translation>列</translation>
        </message>
        <message>
            <source>Column {name} mixes units: {one}, and {other} in row {row}. Write all its numbers in one unit.</source>
            <translation>列 {name} 混用了单位：{one}，而第 {row} 行是 {other}。请把所有数字写成同一单位。</translation>
        </message>
        <message>
            <source>Column {name} runs from {first} to {last}, so the table may be newest first.</source>
            <translation>{name} 列从 {first} 到 {last}，表格可能是最新的行在前。</translation>
        </message>
        <message>
            <source>Columns</source>
            <translation>列</translation>
        </message>
        <message>
            <source>Comma: 1.234,5</source>
            <translation>逗号：1.234,5</translation>
        </message>
        <message>
            <source>Compare</source>
            <translation>对比</translation>
        </message>
        <message>
            <source>Compare its gradients</source>
            <translation>对比它的梯度</translation>
        </message>
        <message>
            <source>Compare with another text…</source>
            <translation>与另一段文本对比…</translation>
        </message>
        <message>
            <source>Compare: {models}</source>
            <translation>对比：{models}</translation>
        </message>
        <message>
            <source>Compared model {name}: {problem}</source>
            <translation>对比模型 {name}：{problem}</translation>
        </message>
        <message>
            <source>Confusion matrix</source>
            <translation>混淆矩阵</translation>
        </message>
        <message>
            <source>Contents</source>
            <translation>目录</translation>
        </message>
        <message>
            <source>Copy</source>
            <translation>复制</translation>
        </message>
        <message>
            <source>Copy a picture</source>
            <translation>复制图片</translation>
        </message>
        <message>
            <source>Copy a picture of the view</source>
            <translation>把视图复制为图片</translation>
        </message>
        <message>
            <source>Copy from the other text</source>
            <translation>从另一段文本复制</translation>
        </message>
        <message>
            <source>Copy it from the other text</source>
            <translation>从另一段文本复制</translation>
        </message>
        <message>
            <source>Copy the code</source>
            <translation>复制代码</translation>
        </message>
        <message>
            <source>Copy the input</source>
            <translation>复制输入</translation>
        </message>
        <message>
            <source>Copy this lesson</source>
            <translation>复制这节课</translation>
        </message>
        <message>
            <source>Copy this lesson to edit it…</source>
            <translation>复制这节课以便编辑…</translation>
        </message>
        <message>
            <source>Copy unit {unit} from the other text</source>
            <translation>从另一段文本复制单元 {unit}</translation>
        </message>
        <message>
            <source>Counting</source>
            <translation>计数</translation>
        </message>
        <message>
            <source>Coupled LSTM</source>
            <translation>耦合 LSTM</translation>
        </message>
        <message>
            <source>Curriculum: let the distance grow</source>
            <translation>课程学习：让间隔逐渐变长</translation>
        </message>
        <message>
            <source>Dark</source>
            <translation>深色</translation>
        </message>
        <message>
            <source>Dates</source>
            <translation>日期</translation>
        </message>
        <message>
            <source>Dates such as {text} in column {name} could have the day or the month first, and the rows’ order depends on it.</source>
            <translation>{name}列中{text}这样的日期可能是日在前，也可能是月在前，而各行的顺序取决于此。</translation>
        </message>
        <message>
            <source>Day first</source>
            <translation>日在前</translation>
        </message>
        <message>
            <source>Dead units: {dead} of {units}.</source>
            <translation>失活单元：{units} 个中有 {dead} 个。</translation>
        </message>
        <message>
            <source>Decimal mark</source>
            <translation>小数点符号</translation>
        </message>
        <message>
            <source>Delete</source>
            <translation>删除</translation>
        </message>
        <message>
            <source>Deleted {name}. Ctrl+Z brings it back.</source>
            <translation>已删除 {name}。按 Ctrl+Z 可恢复。</translation>
        </message>
        <message>
            <source>Dense layer, {count:,} wide</source>
            <translation>全连接层，宽 {count:,}</translation>
        </message>
        <message>
            <source>Diagram of the cell</source>
            <translation>细胞结构图</translation>
        </message>
        <message>
            <source>Direct path: the product of the forget gates</source>
            <translation>直接通路：遗忘门的连乘</translation>
        </message>
        <message>
            <source>Discard</source>
            <translation>丢弃</translation>
        </message>
        <message>
            <source>Dismiss</source>
            <translation>不再提示</translation>
        </message>
        <message>
            <source>Distance</source>
            <translation>间隔距离</translation>
        </message>
        <message>
            <source>Diverged (1) or not (0)</source>
            <translation>发散（1）或未发散（0）</translation>
        </message>
        <message>
            <source>Don’t save</source>
            <translation>不保存</translation>
        </message>
        <message>
            <source>Drag back to an earlier checkpoint</source>
            <translation>往回拖到更早的检查点</translation>
        </message>
        <message>
            <source>Drag over a part of the text, or select it with Ctrl+Shift+← and →.</source>
            <translation>拖动鼠标选中一段文本，或用 Ctrl+Shift+← 和 → 选择。</translation>
        </message>
        <message>
            <source>Drop its tokenizer or vocabulary file on the window.</source>
            <translation>请把它的分词器或词表文件拖到窗口上。</translation>
        </message>
        <message>
            <source>Drop the row</source>
            <translation>丢弃该行</translation>
        </message>
        <message>
            <source>Dropout</source>
            <translation>暂退法</translation>
        </message>
        <message>
            <source>Duplicates removed</source>
            <translation>已去除的重复</translation>
        </message>
        <message>
            <source>Each direction's final state</source>
            <translation>各方向的最终状态</translation>
        </message>
        <message>
            <source>Each forecast is fed back in as the next value, so errors add up.</source>
            <translation>每个预测值都作为下一个输入，因此误差会累积。</translation>
        </message>
        <message>
            <source>Each gate has a matrix, in its colour. The gates' values matter as much.</source>
            <translation>每个门各有一个矩阵，以门的颜色标出。门的取值同样重要。</translation>
        </message>
        <message>
            <source>Each layer also reads from right to left.</source>
            <translation>每一层还会从右向左读。</translation>
        </message>
        <message>
            <source>Each line stands alone, as poems or names do.</source>
            <translation>每行各自独立，如诗或人名。</translation>
        </message>
        <message>
            <source>Each scene must begin with [[scene]], in double brackets.</source>
            <translation>每个场景都必须以 [[scene]] 开头，用双层方括号。</translation>
        </message>
        <message>
            <source>Each step back adds one term to the sum.</source>
            <translation>每往回一步，和里就多一项。</translation>
        </message>
        <message>
            <source>Each step back multiplies by this matrix and by a slope of at most 1.</source>
            <translation>每往回传一步，都要乘以这个矩阵和一个不超过 1 的导数。</translation>
        </message>
        <message>
            <source>Each step back multiplies the RNN's gradient by about {factor1}, so after 100 steps {size1} of it is left. Orthogonal weights slow the fall but do not stop it: {size2}.</source>
            <translation>每往回传一步，RNN 的梯度大约乘以 {factor1}，100 步之后只剩 {size1}。正交权重能减缓衰减，但止不住：剩 {size2}。</translation>
        </message>
        <message>
            <source>Each step's share of ∂L/∂W</source>
            <translation>各时间步在 ∂L/∂W 中的占比</translation>
        </message>
        <message>
            <source>Each unit starts with a memory of its own length, up to this many steps.</source>
            <translation>每个单元的初始记忆长度各不相同，最长为这么多步。</translation>
        </message>
        <message>
            <source>Each value is forecast from the true values before it.</source>
            <translation>每个值都由它之前的真实值预测得到。</translation>
        </message>
        <message>
            <source>Edit</source>
            <translation>编辑</translation>
        </message>
        <message>
            <source>Edit the scene</source>
            <translation>编辑场景</translation>
        </message>
        <message>
            <source>Eigenvalues</source>
            <translation>特征值</translation>
        </message>
        <message>
            <source>Eigenvalues and the unit circle</source>
            <translation>特征值与单位圆</translation>
        </message>
        <message>
            <source>Embedding</source>
            <translation>嵌入层</translation>
        </message>
        <message>
            <source>Embedding: {rows:,} tokens, {width} numbers each</source>
            <translation>嵌入：{rows:,} 词元 × {width} 维</translation>
        </message>
        <message>
            <source>Enclose cells</source>
            <translation>括住单元格</translation>
        </message>
        <message>
            <source>English books</source>
            <translation>英文书籍</translation>
        </message>
        <message>
            <source>Enlarge or export</source>
            <translation>放大或导出</translation>
        </message>
        <message>
            <source>Enlarge the next card</source>
            <translation>放大下一张卡片</translation>
        </message>
        <message>
            <source>Error by horizon</source>
            <translation>各预测步长的误差</translation>
        </message>
        <message>
            <source>Error of the linear baseline</source>
            <translation>线性基线的误差</translation>
        </message>
        <message>
            <source>Every model is clearly better than the baseline.</source>
            <translation>每个模型都明显好于基线。</translation>
        </message>
        <message>
            <source>Every sequence starts from a state of zeros. {detail} may start from another in use.</source>
            <translation>每个序列都从全零状态开始。{detail} 在实际使用时可能从别的状态开始。</translation>
        </message>
        <message>
            <source>Every unit over time</source>
            <translation>各单元随时间的变化</translation>
        </message>
        <message>
            <source>Exact only if this sequence is the data that the model was trained on</source>
            <translation>仅当这个序列就是模型的训练数据时才准确</translation>
        </message>
        <message>
            <source>Example</source>
            <translation>示例</translation>
        </message>
        <message>
            <source>Examples</source>
            <translation>示例</translation>
        </message>
        <message>
            <source>Exercise</source>
            <translation>练习</translation>
        </message>
        <message>
            <source>Exploding</source>
            <translation>梯度爆炸</translation>
        </message>
        <message>
            <source>Export an exercise with blanks…</source>
            <translation>导出填空练习…</translation>
        </message>
        <message>
            <source>Export model for PyTorch</source>
            <translation>导出为 PyTorch 模型</translation>
        </message>
        <message>
            <source>Export model for PyTorch…</source>
            <translation>导出为 PyTorch 模型…</translation>
        </message>
        <message>
            <source>Export the lesson</source>
            <translation>导出这节课</translation>
        </message>
        <message>
            <source>Export the lesson…</source>
            <translation>导出这节课…</translation>
        </message>
        <message>
            <source>Export the numbers</source>
            <translation>导出数值</translation>
        </message>
        <message>
            <source>Export the numbers as CSV…</source>
            <translation>把数值导出为 CSV…</translation>
        </message>
        <message>
            <source>Export the worked solution…</source>
            <translation>导出解答过程…</translation>
        </message>
        <message>
            <source>Exported for PyTorch</source>
            <translation>已导出为 PyTorch 格式</translation>
        </message>
        <message>
            <source>Far-out values are</source>
            <translation>极端值是</translation>
        </message>
        <message>
            <source>Farthest gradient first</source>
            <translation>梯度传得最远的在前</translation>
        </message>
        <message>
            <source>File</source>
            <translation>文件</translation>
        </message>
        <message>
            <source>Fill the window</source>
            <translation>铺满窗口</translation>
        </message>
        <message>
            <source>Filler after token</source>
            <translation>在该词元之后插入</translation>
        </message>
        <message>
            <source>Find a unit</source>
            <translation>查找单元</translation>
        </message>
        <message>
            <source>Find a unit, in model {number}</source>
            <translation>在模型 {number} 中找单元</translation>
        </message>
        <message>
            <source>Find the file</source>
            <translation>查找文件</translation>
        </message>
        <message>
            <source>Find the file…</source>
            <translation>查找文件…</translation>
        </message>
        <message>
            <source>Find the original file…</source>
            <translation>查找原始文件…</translation>
        </message>
        <message>
            <source>Find {name}</source>
            <translation>查找 {name}</translation>
        </message>
        <message>
            <source>First step</source>
            <translation>第一步</translation>
        </message>
        <message>
            <source>Fit to this sequence</source>
            <translation>按当前序列拟合</translation>
        </message>
        <message>
            <source>Five characters a line</source>
            <translation>五言</translation>
        </message>
        <message>
            <source>Five digits</source>
            <translation>五位数字</translation>
        </message>
        <message>
            <source>Fixes the weights and batches.</source>
            <translation>决定初始权重和各个批量。</translation>
        </message>
        <message>
            <source>For the input…</source>
            <translation>用于输入…</translation>
        </message>
        <message>
            <source>For the output…</source>
            <translation>用于输出…</translation>
        </message>
        <message>
            <source>Forecast</source>
            <translation>预测</translation>
        </message>
        <message>
            <source>Forecast its numbers instead</source>
            <translation>改为预测其中的数值</translation>
        </message>
        <message>
            <source>Forecast your series. A tenth is for validation; the last fifth is the test.</source>
            <translation>预测你的时间序列。十分之一用于验证，最后五分之一用作测试。</translation>
        </message>
        <message>
            <source>Forget</source>
            <translation>遗忘</translation>
        </message>
        <message>
            <source>Forget bias</source>
            <translation>遗忘门偏置</translation>
        </message>
        <message>
            <source>Found beside the model</source>
            <translation>在模型旁找到</translation>
        </message>
        <message>
            <source>Found in the {format} file</source>
            <translation>{format} 文件中的内容</translation>
        </message>
        <message>
            <source>From RNN to LSTM</source>
            <translation>从 RNN 到 LSTM</translation>
        </message>
        <message>
            <source>From a saved scaler</source>
            <translation>来自已保存的缩放器</translation>
        </message>
        <message>
            <source>From step</source>
            <translation>起始步</translation>
        </message>
        <message>
            <source>From the formulas, weights, start state and inputs x below, compute every value of the forward pass.</source>
            <translation>根据下面的公式、权重、初始状态和输入 x，计算前向传播中的每个值。</translation>
        </message>
        <message>
            <source>From the input alone, the forget gate keeps {forget_gate} of the old value, {old}.</source>
            <translation>遗忘门只看输入，保留旧值 {old} 的 {forget_gate}。</translation>
        </message>
        <message>
            <source>From {model}</source>
            <translation>起点：{model}</translation>
        </message>
        <message>
            <source>GRU</source>
            <translation>GRU</translation>
        </message>
        <message>
            <source>Gate activation</source>
            <translation>门的激活函数</translation>
        </message>
        <message>
            <source>Gate or state</source>
            <translation>门或状态</translation>
        </message>
        <message>
            <source>Gates do not prevent an explosion. With large recurrent weights each step back multiplies the LSTM's gradient by about {factor1}: {size1} times in 100 steps.</source>
            <translation>门控防不住梯度爆炸。循环权重很大时，每往回传一步，LSTM 的梯度大约乘以 {factor1}，100 步就是 {size1} 倍。</translation>
        </message>
        <message>
            <source>Gates one below the other: {parts}</source>
            <translation>各门上下堆叠：{parts}</translation>
        </message>
        <message>
            <source>Gates side by side: {parts}</source>
            <translation>各门左右并排：{parts}</translation>
        </message>
        <message>
            <source>Generate</source>
            <translation>连续生成</translation>
        </message>
        <message>
            <source>Generate again</source>
            <translation>重新生成</translation>
        </message>
        <message>
            <source>Generate text, or stop</source>
            <translation>连续生成或停止</translation>
        </message>
        <message>
            <source>Generated text</source>
            <translation>生成的文本</translation>
        </message>
        <message>
            <source>Give a model's name, a path, a PyTorch module or a state dict, not {kind}.</source>
            <translation>请给出模型名称、路径、PyTorch 模块或 state dict，而不是 {kind}。</translation>
        </message>
        <message>
            <source>Give a unit the memory that it has at the same steps of {contrast}</source>
            <translation>把一个单元的记忆换成它在另一段文本中相同时间步的值：{contrast}</translation>
        </message>
        <message>
            <source>Give choices or an answer, but not both.</source>
            <translation>choices 和 answer 只能给出其中一个。</translation>
        </message>
        <message>
            <source>Glossary</source>
            <translation>术语表</translation>
        </message>
        <message>
            <source>Go</source>
            <translation>转到</translation>
        </message>
        <message>
            <source>Good to know</source>
            <translation>须知</translation>
        </message>
        <message>
            <source>Gradient at each token</source>
            <translation>各词元处的梯度</translation>
        </message>
        <message>
            <source>Gradient clipping</source>
            <translation>梯度裁剪</translation>
        </message>
        <message>
            <source>Gradient norm</source>
            <translation>梯度范数</translation>
        </message>
        <message>
            <source>Gradient to</source>
            <translation>求导对象</translation>
        </message>
        <message>
            <source>Gradients</source>
            <translation>梯度</translation>
        </message>
        <message>
            <source>Half a poem</source>
            <translation>半首诗</translation>
        </message>
        <message>
            <source>Header row (0: none)</source>
            <translation>表头行（0：无）</translation>
        </message>
        <message>
            <source>Health</source>
            <translation>诊断</translation>
        </message>
        <message>
            <source>Heat maps of every gate and state</source>
            <translation>各个门和状态的热力图</translation>
        </message>
        <message>
            <source>Help</source>
            <translation>帮助</translation>
        </message>
        <message>
            <source>Hidden</source>
            <translation>隐状态</translation>
        </message>
        <message>
            <source>Hidden until the answer is revealed</source>
            <translation>揭晓答案后显示</translation>
        </message>
        <message>
            <source>How far an update moves the weights.</source>
            <translation>每次更新把权重移动多远。</translation>
        </message>
        <message>
            <source>How far its hidden state moves</source>
            <translation>它的隐状态变化有多大</translation>
        </message>
        <message>
            <source>How far the prediction after {token} moves when one unit takes its memory from the other text.</source>
            <translation>把一个单元的记忆换成另一段文本中的值后，{token}之后的预测变化有多大。</translation>
        </message>
        <message>
            <source>How many layers are stacked.</source>
            <translation>堆叠多少层。</translation>
        </message>
        <message>
            <source>How many runs to make, each with the next seed.</source>
            <translation>运行多少次，每次使用下一个随机种子。</translation>
        </message>
        <message>
            <source>How many steps did the model read at a time in training? For a forecaster, that is its look-back window. For text, it is the length that the texts were padded to.</source>
            <translation>训练时模型一次读入多少步？对时间序列预测模型，这就是回看窗口；对文本，这是文本填充后的长度。</translation>
        </message>
        <message>
            <source>How many steps the gradient goes back.</source>
            <translation>梯度向前回传多少步。</translation>
        </message>
        <message>
            <source>How many steps the output layer forecasts at once.</source>
            <translation>输出层一次预测多少步。</translation>
        </message>
        <message>
            <source>How many times punctuation and line ends count in the training loss.</source>
            <translation>标点和行尾在训练损失中按几倍计算。</translation>
        </message>
        <message>
            <source>How many updates to make.</source>
            <translation>一共更新多少次。</translation>
        </message>
        <message>
            <source>How often it is saturated</source>
            <translation>饱和的频率</translation>
        </message>
        <message>
            <source>How the recurrent weights start.</source>
            <translation>循环权重如何初始化。</translation>
        </message>
        <message>
            <source>How were the numbers scaled in training?</source>
            <translation>训练时数值是怎样缩放的？</translation>
        </message>
        <message>
            <source>If a verb came next</source>
            <translation>如果下一个词是动词</translation>
        </message>
        <message>
            <source>If the code does none of these, lstmsim cannot give its prediction.</source>
            <translation>如果代码不属于其中任何一种，lstmsim 就给不出它的预测。</translation>
        </message>
        <message>
            <source>If the model forecasts one of its input columns, choose that column.</source>
            <translation>如果模型预测的是某一列输入，请选择那一列。</translation>
        </message>
        <message>
            <source>If this one does, set its output: see `lstmsim inspect`.</source>
            <translation>如果这个模型可以，请设置它的输出：见 `lstmsim inspect`。</translation>
        </message>
        <message>
            <source>In PyTorch, out[:, -1] and h_n[-1] are the last step. The final states of both directions are torch.cat((h_n[-2], h_n[-1]), 1). The mean is out.mean(1).</source>
            <translation>在 PyTorch 中，out[:, -1] 和 h_n[-1] 是最后一步；两个方向的最终状态是 torch.cat((h_n[-2], h_n[-1]), 1)；平均值是 out.mean(1)。</translation>
        </message>
        <message>
            <source>In the text box, Enter or Esc hands the keys back to the player. Over a plot, the wheel zooms, a drag pans and a double click shows everything.</source>
            <translation>在文本框中按 Enter 或 Esc，按键就恢复为控制播放。在图上，滚轮缩放，拖动平移，双击显示全部。</translation>
        </message>
        <message>
            <source>In {claim}, a word can only be compared with a word, by == or !=.</source>
            <translation>在 {claim} 中，词只能用 == 或 != 与另一个词比较。</translation>
        </message>
        <message>
            <source>In {name} it explodes, so training needs clipping.</source>
            <translation>梯度在 {name} 中爆炸了，所以训练需要梯度裁剪。</translation>
        </message>
        <message>
            <source>Include it</source>
            <translation>包含</translation>
        </message>
        <message>
            <source>Include the data</source>
            <translation>包含数据</translation>
        </message>
        <message>
            <source>Influence</source>
            <translation>影响</translation>
        </message>
        <message>
            <source>Initialisation</source>
            <translation>初始化</translation>
        </message>
        <message>
            <source>Input</source>
            <translation>输入</translation>
        </message>
        <message>
            <source>Input {number}</source>
            <translation>输入 {number}</translation>
        </message>
        <message>
            <source>Inputs as large as {peak} saturate {share} of the first layer's gate values. If the model was trained on scaled numbers, scale these too.</source>
            <translation>输入高达 {peak}，使第一层 {share} 的门值饱和。如果模型是用缩放后的数据训练的，这些数也应缩放。</translation>
        </message>
        <message>
            <source>Insert a fact</source>
            <translation>插入数据</translation>
        </message>
        <message>
            <source>Insert filler</source>
            <translation>插入无关词</translation>
        </message>
        <message>
            <source>Inside quotes</source>
            <translation>在引号内</translation>
        </message>
        <message>
            <source>Inside the cell</source>
            <translation>细胞内部</translation>
        </message>
        <message>
            <source>Is Z always 0 or 1?</source>
            <translation>Z 总是 0 或 1 吗？</translation>
        </message>
        <message>
            <source>It cuts the text into other tokens than the chosen model.</source>
            <translation>它切分出的词元与所选模型的不同。</translation>
        </message>
        <message>
            <source>It does not match: it is off by up to {gap:.2g}.</source>
            <translation>不一致：最多相差 {gap:.2g}。</translation>
        </message>
        <message>
            <source>It does not match: no output has {count:,} value(s).</source>
            <translation>不一致：没有哪个输出恰有 {count:,} 个值。</translation>
        </message>
        <message>
            <source>It does not predict the next token.</source>
            <translation>它不预测下一个词元。</translation>
        </message>
        <message>
            <source>It generates at the cursor. Your text stays.</source>
            <translation>从光标处生成，你的文字会保留。</translation>
        </message>
        <message>
            <source>It generates the underlined part again.</source>
            <translation>从这里重新生成带下划线的部分。</translation>
        </message>
        <message>
            <source>It has no LSTM, GRU or RNN node, so its steps may be unrolled. Export it from PyTorch with dynamo=False, or open the weights that it was made from.</source>
            <translation>其中没有 LSTM、GRU 或 RNN 节点，各时间步可能已被展开。请在 PyTorch 中用 dynamo=False 导出，或打开它所来自的权重。</translation>
        </message>
        <message>
            <source>It has several columns. Head the two that count "token" and "id".</source>
            <translation>它有多列。请把要用的两列的表头写成“token”和“id”。</translation>
        </message>
        <message>
            <source>It holds</source>
            <translation>内容是</translation>
        </message>
        <message>
            <source>It holds more than {limit:,} values besides its weights.</source>
            <translation>除权重外，其中的值超过了 {limit:,} 个。</translation>
        </message>
        <message>
            <source>It holds no PyTorch weights, but a pickled {kind}.</source>
            <translation>其中没有 PyTorch 权重，而是一个 pickle 保存的{kind}。</translation>
        </message>
        <message>
            <source>It holds no list of classes, or does not show which class is output 0, 1, 2 and so on. List the names in the order of the outputs.</source>
            <translation>其中没有类别列表，或看不出哪个类别对应输出 0、1、2 等。请按输出的顺序列出类别名称。</translation>
        </message>
        <message>
            <source>It holds no scaler that lstmsim reads. It reads: {kinds}.</source>
            <translation>其中没有 lstmsim 能读取的缩放器。可读取：{kinds}。</translation>
        </message>
        <message>
            <source>It holds no vocabulary. Write a list of tokens, or ids by token: {"the": 0, "cat": 1}.</source>
            <translation>文件中没有词表。请写成词元列表，或词元到编号的映射：{"the": 0, "cat": 1}。</translation>
        </message>
        <message>
            <source>It holds several different vocabularies. Give the input's alone.</source>
            <translation>文件含有几个不同的词表。请只提供输入端的词表。</translation>
        </message>
        <message>
            <source>It holds several scalers. Save each in a file of its own.</source>
            <translation>其中有多个缩放器。请各存为一个文件。</translation>
        </message>
        <message>
            <source>It holds {count:,} sequence(s), not {number:,}.</source>
            <translation>其中只有 {count:,} 个序列，没有第 {number:,} 个。</translation>
        </message>
        <message>
            <source>It holds {count:,} sequences of {steps:,} steps.</source>
            <translation>其中有 {count:,} 个序列，每个 {steps:,} 步。</translation>
        </message>
        <message>
            <source>It is a Git LFS pointer, not the model. Fetch the model with: git lfs pull</source>
            <translation>这是 Git LFS 指针，不是模型本身。请用此命令获取模型：git lfs pull</translation>
        </message>
        <message>
            <source>It is a TorchScript program. Save model.state_dict() or export to ONNX instead.</source>
            <translation>这是 TorchScript 程序。请改为保存 model.state_dict()，或导出为 ONNX。</translation>
        </message>
        <message>
            <source>It is a web page, not the model. Download the raw file.</source>
            <translation>这是网页，不是模型本身。请下载原始文件。</translation>
        </message>
        <message>
            <source>It is longer than {most:,} characters. Make it two scenes.</source>
            <translation>长度超过了 {most:,} 个字符。请拆成两个场景。</translation>
        </message>
        <message>
            <source>It is missing.</source>
            <translation>缺少这一项。</translation>
        </message>
        <message>
            <source>It is not valid JSON ({why}).</source>
            <translation>不是有效的 JSON（{why}）。</translation>
        </message>
        <message>
            <source>It is right all the same ({share}), since it learnt from short sentences.</source>
            <translation>它仍然答对了（{share}），因为它是从短句中学会的。</translation>
        </message>
        <message>
            <source>It is right all the same ({share}): an answer needs no gradient.</source>
            <translation>它仍然答对了（{share}）：给出答案不需要梯度。</translation>
        </message>
        <message>
            <source>It is right on {share} of the validation data.</source>
            <translation>它在验证数据上的正确率是 {share}。</translation>
        </message>
        <message>
            <source>It matches with “{changes}”.</source>
            <translation>改为“{changes}”则一致。</translation>
        </message>
        <message>
            <source>It matches, to the digits that you pasted.</source>
            <translation>在你粘贴的位数内，结果一致。</translation>
        </message>
        <message>
            <source>It needs a question.</source>
            <translation>需要先有提问（question）。</translation>
        </message>
        <message>
            <source>It reads 192 English words, and predicts the next word. It learnt from the sentences of a small grammar, in which “was” or “were” agrees with a distant subject.</source>
            <translation>它认识 192 个英文单词，预测下一个词。它从一套小语法生成的句子中学习，句中的“was”或“were”要与远处的主语一致。</translation>
        </message>
        <message>
            <source>It reads English letter by letter, and predicts the next letter. From sixteen books it learnt spelling and quotes, not meaning.</source>
            <translation>它逐个字母读英文，预测下一个字母。它从十六本书中学会了拼写和引号，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads English words, and has learnt which verb form suits the subject.</source>
            <translation>它读英文单词，学会了哪种动词形式与主语一致。</translation>
        </message>
        <message>
            <source>It reads English words, and knows 12,000 of them. After each word it says whether a verb that came next would be singular or plural. It learnt this from the sentences of fifteen books, and from harder sentences that a grammar made of their words.</source>
            <translation>它读英文单词，认识 12,000 个。每读一个词，它就判断：如果接下来是动词，该用单数还是复数。它从十五本书的句子，以及一套语法用书中词语造出的更难的句子中学会了这一点。</translation>
        </message>
        <message>
            <source>It reads characters, and has learnt everyday words, not meaning.</source>
            <translation>它逐字阅读，学会了日常词语，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads characters, and has learnt the form of a verse, not meaning.</source>
            <translation>它逐字阅读，学会了诗句的形式，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads classical Chinese character by character, and predicts the next character. From 35,904 Tang poems it learnt the form of a verse, not meaning.</source>
            <translation>它逐字读古诗，预测下一个字。它从 35,904 首唐诗中学会了诗句的形式，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads digits, then “&gt;”, and then says the digits backward. It learnt from random sequences of 2 to 20 digits.</source>
            <translation>它先读一串数字和“&gt;”，再把数字倒着说出来。它从 2 到 20 位的随机数字串中学习。</translation>
        </message>
        <message>
            <source>It reads everyday Chinese character by character, and predicts the next character. From short sentences it learnt words and phrases, not meaning.</source>
            <translation>它逐字读日常中文，预测下一个字。它从短句中学会了词语和短语，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads letters, and has learnt spelling and quotes, not meaning.</source>
            <translation>它逐个字母阅读，学会了拼写和引号，但不懂意思。</translation>
        </message>
        <message>
            <source>It reads the letters h, e, l and o. It learnt one word, “hello”.</source>
            <translation>它只认识 h、e、l、o 四个字母，只学过“hello”一个词。</translation>
        </message>
        <message>
            <source>It starts at 2, and is full by halfway.</source>
            <translation>间隔从 2 开始，训练到一半时达到全长。</translation>
        </message>
        <message>
            <source>Its TextVectorization layer cuts text in a way of its own.</source>
            <translation>它的 TextVectorization 层用自定义的方式切分文本。</translation>
        </message>
        <message>
            <source>Its activation has no ceiling.</source>
            <translation>它的激活函数没有上限。</translation>
        </message>
        <message>
            <source>Its brackets are nested too deeply.</source>
            <translation>括号嵌套得太深。</translation>
        </message>
        <message>
            <source>Its label</source>
            <translation>它的标签</translation>
        </message>
        <message>
            <source>Its loss on validation data is {loss}.</source>
            <translation>它在验证数据上的损失是 {loss}。</translation>
        </message>
        <message>
            <source>Its mean error on this series is {error}, {verdict} the {repeating} of repeating the last value.</source>
            <translation>它在这个序列上的平均误差是 {error}，{verdict}重复上一个值的 {repeating}。</translation>
        </message>
        <message>
            <source>Its mean surprisal on this text is {bits} bits, {verdict} the {blind} bits of a blind guess.</source>
            <translation>它对这段文本的平均意外度是 {bits} 比特，{verdict}盲猜的 {blind} 比特。</translation>
        </message>
        <message>
            <source>Its output gate now shows it.</source>
            <translation>输出门现在把它放了出来。</translation>
        </message>
        <message>
            <source>Its perplexity on validation data is {perplexity}.</source>
            <translation>它在验证数据上的困惑度是 {perplexity}。</translation>
        </message>
        <message>
            <source>Its recurrence is hidden in the {operator} node {name}, which lstmsim cannot run. Open the PyTorch or Keras file that it was exported from.</source>
            <translation>循环结构藏在 {operator} 节点 {name} 中，lstmsim 无法运行。请打开导出前的 PyTorch 或 Keras 文件。</translation>
        </message>
        <message>
            <source>Its tokenizer drops words that it does not know: {words}</source>
            <translation>它的分词器会丢弃不认识的词：{words}</translation>
        </message>
        <message>
            <source>Its weights are in {name}, which is not beside it.</source>
            <translation>权重存放在 {name} 中，但同一文件夹里没有这个文件。</translation>
        </message>
        <message>
            <source>Its weights are random numbers from seed {seed}. It has learnt nothing.</source>
            <translation>它的权重是由随机种子 {seed} 生成的随机数，什么也没有学过。</translation>
        </message>
        <message>
            <source>Its weights began as random numbers, and training changed them.</source>
            <translation>它的权重起初是随机数，经训练而改变。</translation>
        </message>
        <message>
            <source>Its weights come from your file, which does not say how good they are.</source>
            <translation>它的权重来自你的文件，文件没有说明这些权重有多好。</translation>
        </message>
        <message>
            <source>Its weights were set by design, and not by training.</source>
            <translation>它的权重是设计出来的，不是训练得到的。</translation>
        </message>
        <message>
            <source>Its weights were typed in by hand.</source>
            <translation>它的权重是手动输入的。</translation>
        </message>
        <message>
            <source>Its {name} is too large to be a model's.</source>
            <translation>其中的 {name} 太大，不可能属于一个模型。</translation>
        </message>
        <message>
            <source>Keep</source>
            <translation>保留</translation>
        </message>
        <message>
            <source>Keep bias</source>
            <translation>保留门偏置</translation>
        </message>
        <message>
            <source>Keep {token} in view</source>
            <translation>始终显示{token}</translation>
        </message>
        <message>
            <source>Keras 1 wrote this file. Load it in Keras 2 and save it again.</source>
            <translation>这个文件由 Keras 1 写出。请用 Keras 2 加载后重新保存。</translation>
        </message>
        <message>
            <source>Keras's pad_sequences cuts at the front, unless it has truncating='post'.</source>
            <translation>Keras 的 pad_sequences 默认从前端截断，除非设置了 truncating='post'。</translation>
        </message>
        <message>
            <source>Keras's pad_sequences pads at the front, unless it has padding='post'.</source>
            <translation>Keras 的 pad_sequences 默认在前端填充，除非设置了 padding='post'。</translation>
        </message>
        <message>
            <source>Keyboard shortcuts</source>
            <translation>键盘快捷键</translation>
        </message>
        <message>
            <source>L = the first output</source>
            <translation>L = 第一个输出</translation>
        </message>
        <message>
            <source>L = the sum of h</source>
            <translation>L = h 之和</translation>
        </message>
        <message>
            <source>L = −ln p(likeliest)</source>
            <translation>L = −ln p(最可能者)</translation>
        </message>
        <message>
            <source>LSTM</source>
            <translation>LSTM</translation>
        </message>
        <message>
            <source>LSTM explodes too</source>
            <translation>LSTM 也会梯度爆炸</translation>
        </message>
        <message>
            <source>LSTM with forget bias 0 vanishes too</source>
            <translation>遗忘门偏置为 0，LSTM 也会梯度消失</translation>
        </message>
        <message>
            <source>Label</source>
            <translation>标签</translation>
        </message>
        <message>
            <source>Language</source>
            <translation>语言</translation>
        </message>
        <message>
            <source>Large pointer</source>
            <translation>大指针</translation>
        </message>
        <message>
            <source>Larger text</source>
            <translation>放大文字</translation>
        </message>
        <message>
            <source>Largest n</source>
            <translation>最大的 n</translation>
        </message>
        <message>
            <source>Last row of data</source>
            <translation>最后一行数据</translation>
        </message>
        <message>
            <source>Last step</source>
            <translation>最后一步</translation>
        </message>
        <message>
            <source>Layer</source>
            <translation>层</translation>
        </message>
        <message>
            <source>Layer normalisation</source>
            <translation>层归一化</translation>
        </message>
        <message>
            <source>Layer {depth}</source>
            <translation>第 {depth} 层</translation>
        </message>
        <message>
            <source>Layer {depth}, backward</source>
            <translation>第 {depth} 层，反向</translation>
        </message>
        <message>
            <source>Layer {depth}, forward</source>
            <translation>第 {depth} 层，正向</translation>
        </message>
        <message>
            <source>Layers</source>
            <translation>层数</translation>
        </message>
        <message>
            <source>Layers, units, steps, rows and columns count from 1.</source>
            <translation>层、单元、时间步、行和列都从 1 开始计数。</translation>
        </message>
        <message>
            <source>Learn from its texts instead</source>
            <translation>改为学习其中的文本</translation>
        </message>
        <message>
            <source>Learning rate</source>
            <translation>学习率</translation>
        </message>
        <message>
            <source>Leave the lesson</source>
            <translation>退出课程</translation>
        </message>
        <message>
            <source>Leave the lesson, but keep this view</source>
            <translation>退出课程，保留当前视图</translation>
        </message>
        <message>
            <source>Leave the text box, an enlarged card or presenting</source>
            <translation>退出文本框、放大的卡片或演示</translation>
        </message>
        <message>
            <source>Left out</source>
            <translation>已略去</translation>
        </message>
        <message>
            <source>Left out: {parts}.</source>
            <translation>已略去：{parts}。</translation>
        </message>
        <message>
            <source>Legend</source>
            <translation>图例</translation>
        </message>
        <message>
            <source>Length of the input</source>
            <translation>输入长度</translation>
        </message>
        <message>
            <source>Lessons</source>
            <translation>课程</translation>
        </message>
        <message>
            <source>Let the model generate</source>
            <translation>让模型生成</translation>
        </message>
        <message>
            <source>Light</source>
            <translation>浅色</translation>
        </message>
        <message>
            <source>Lines</source>
            <translation>按行</translation>
        </message>
        <message>
            <source>Logits in place of the output</source>
            <translation>显示 logit 值而非输出</translation>
        </message>
        <message>
            <source>Long input is cut</source>
            <translation>长输入的截断</translation>
        </message>
        <message>
            <source>Long-distance agreement</source>
            <translation>远距离主谓一致</translation>
        </message>
        <message>
            <source>Longest memory first</source>
            <translation>记忆最久的在前</translation>
        </message>
        <message>
            <source>Look-back window</source>
            <translation>回看窗口</translation>
        </message>
        <message>
            <source>Loss</source>
            <translation>损失</translation>
        </message>
        <message>
            <source>Loss at step</source>
            <translation>损失所在步</translation>
        </message>
        <message>
            <source>Loss step</source>
            <translation>损失所在步</translation>
        </message>
        <message>
            <source>Lower the learning rate as it goes</source>
            <translation>逐渐降低学习率</translation>
        </message>
        <message>
            <source>Make your prediction first.</source>
            <translation>先猜一猜。</translation>
        </message>
        <message>
            <source>Manual</source>
            <translation>手册</translation>
        </message>
        <message>
            <source>Maximum</source>
            <translation>最大值</translation>
        </message>
        <message>
            <source>Maximum over time</source>
            <translation>各步的最大值</translation>
        </message>
        <message>
            <source>Mean</source>
            <translation>平均值</translation>
        </message>
        <message>
            <source>Mean error on the test, one step ahead</source>
            <translation>测试集上提前一步的平均误差</translation>
        </message>
        <message>
            <source>Mean error on {part}, one step ahead: {scores}.</source>
            <translation>{part}上提前一步的平均误差：{scores}。</translation>
        </message>
        <message>
            <source>Mean error on {part}: {scores}.</source>
            <translation>{part}上的平均误差：{scores}。</translation>
        </message>
        <message>
            <source>Mean over time</source>
            <translation>各步的平均值</translation>
        </message>
        <message>
            <source>Mean squared error</source>
            <translation>均方误差</translation>
        </message>
        <message>
            <source>Measure…</source>
            <translation>度量…</translation>
        </message>
        <message>
            <source>Median</source>
            <translation>中位数</translation>
        </message>
        <message>
            <source>Median and range over the seeds</source>
            <translation>各随机种子的中位数和范围</translation>
        </message>
        <message>
            <source>Memory half-life: {median} steps in the median unit, {longest} in the longest.</source>
            <translation>记忆半衰期：中位数 {median} 步，最长 {longest} 步。</translation>
        </message>
        <message>
            <source>Memory of unit {unit}</source>
            <translation>单元 {unit} 的记忆</translation>
        </message>
        <message>
            <source>Menu</source>
            <translation>菜单</translation>
        </message>
        <message>
            <source>Minimise</source>
            <translation>最小化</translation>
        </message>
        <message>
            <source>Minimum</source>
            <translation>最小值</translation>
        </message>
        <message>
            <source>Missing values</source>
            <translation>缺失值</translation>
        </message>
        <message>
            <source>Mistakes</source>
            <translation>错例</translation>
        </message>
        <message>
            <source>Mistakes: {count:,} of {texts:,}</source>
            <translation>错例：{texts:,} 条中有 {count:,} 条</translation>
        </message>
        <message>
            <source>Model</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>Model {number}</source>
            <translation>模型 {number}</translation>
        </message>
        <message>
            <source>Model {number} of the race</source>
            <translation>对比训练的模型 {number}</translation>
        </message>
        <message>
            <source>Month first</source>
            <translation>月在前</translation>
        </message>
        <message>
            <source>More built-in models</source>
            <translation>更多内置模型</translation>
        </message>
        <message>
            <source>More options</source>
            <translation>更多选项</translation>
        </message>
        <message>
            <source>More settings</source>
            <translation>更多设置</translation>
        </message>
        <message>
            <source>More…</source>
            <translation>更多…</translation>
        </message>
        <message>
            <source>Most active first, dead last</source>
            <translation>最活跃的在前，失活的在后</translation>
        </message>
        <message>
            <source>Most digits</source>
            <translation>最多位数</translation>
        </message>
        <message>
            <source>Most lines are one word, so the vocabulary would be a copy of the list. Read it as characters.</source>
            <translation>大多数行只有一个词，词表会成为这份列表的副本。请按字符读取。</translation>
        </message>
        <message>
            <source>Most of this text is unknown to this model.</source>
            <translation>这段文本的大部分此模型都不认识。</translation>
        </message>
        <message>
            <source>Most saturated first</source>
            <translation>最饱和的在前</translation>
        </message>
        <message>
            <source>Move or remove this scene in a text editor.</source>
            <translation>请在文本编辑器中移动或删除这个场景。</translation>
        </message>
        <message>
            <source>Move this scene earlier</source>
            <translation>将这个场景前移</translation>
        </message>
        <message>
            <source>Move this scene later</source>
            <translation>将这个场景后移</translation>
        </message>
        <message>
            <source>Name</source>
            <translation>名称</translation>
        </message>
        <message>
            <source>Network</source>
            <translation>网络</translation>
        </message>
        <message>
            <source>Never solved: {names}</source>
            <translation>始终未学会：{names}</translation>
        </message>
        <message>
            <source>New here? A few scenes show how an LSTM remembers.</source>
            <translation>第一次使用？几个场景就能说明 LSTM 如何记忆。</translation>
        </message>
        <message>
            <source>New model by hand</source>
            <translation>手动新建模型</translation>
        </message>
        <message>
            <source>New model by hand…</source>
            <translation>手动新建模型…</translation>
        </message>
        <message>
            <source>Newest steps</source>
            <translation>最近的时间步</translation>
        </message>
        <message>
            <source>Next</source>
            <translation>继续</translation>
        </message>
        <message>
            <source>Next character</source>
            <translation>下一个字符</translation>
        </message>
        <message>
            <source>Next scene or step</source>
            <translation>下一场景或下一步</translation>
        </message>
        <message>
            <source>Next stage</source>
            <translation>下一阶段</translation>
        </message>
        <message>
            <source>Next step</source>
            <translation>下一步</translation>
        </message>
        <message>
            <source>Next token</source>
            <translation>下一个词元</translation>
        </message>
        <message>
            <source>Next unit</source>
            <translation>下一个单元</translation>
        </message>
        <message>
            <source>Next value</source>
            <translation>下一个值</translation>
        </message>
        <message>
            <source>Next word</source>
            <translation>下一个词</translation>
        </message>
        <message>
            <source>Next {column}</source>
            <translation>下一个{column}</translation>
        </message>
        <message>
            <source>No gate protects the old value {old}: the unit is computed anew, as {hidden_state}.</source>
            <translation>没有门来保护旧值 {old}：单元被重新算成 {hidden_state}。</translation>
        </message>
        <message>
            <source>No gradient reaches {token}, which is read after the loss.</source>
            <translation>没有梯度传到{token}，因为它在损失之后才被读到。</translation>
        </message>
        <message>
            <source>No model is clearly better than the baseline.</source>
            <translation>没有模型明显好于基线。</translation>
        </message>
        <message>
            <source>No output layer</source>
            <translation>没有输出层</translation>
        </message>
        <message>
            <source>No output layer could be attached, so there is no prediction.</source>
            <translation>未能接上输出层，所以没有预测。</translation>
        </message>
        <message>
            <source>No prediction yet</source>
            <translation>暂无预测</translation>
        </message>
        <message>
            <source>No program could open the file. Open {path} in a text editor.</source>
            <translation>没有程序能打开该文件。请用文本编辑器打开 {path}。</translation>
        </message>
        <message>
            <source>No quotes</source>
            <translation>没有引语</translation>
        </message>
        <message>
            <source>No row has a value in every column that was picked.</source>
            <translation>没有哪一行在所选的每一列都有值。</translation>
        </message>
        <message>
            <source>No row has {condition}. That column holds: {values}.</source>
            <translation>没有满足{condition}的行。该列的值有：{values}。</translation>
        </message>
        <message>
            <source>No scaling</source>
            <translation>不缩放</translation>
        </message>
        <message>
            <source>No single step changes this answer.</source>
            <translation>任何单独一步都不会改变这个答案。</translation>
        </message>
        <message>
            <source>No step of this sequence has a target, so there is no loss.</source>
            <translation>这个序列的每一步都没有目标，因此没有损失。</translation>
        </message>
        <message>
            <source>No trained model suits this text. An untrained one still shows its gates.</source>
            <translation>没有适合这段文本的已训练模型。未训练的模型也能显示各个门。</translation>
        </message>
        <message>
            <source>No update lowered the validation loss, so the model is kept as it was.</source>
            <translation>没有哪次更新降低了验证损失，因此模型保持原样。</translation>
        </message>
        <message>
            <source>No update yet</source>
            <translation>尚未更新</translation>
        </message>
        <message>
            <source>None</source>
            <translation>无</translation>
        </message>
        <message>
            <source>None yet. The model itself is never overwritten.</source>
            <translation>还没有改动。模型本身永远不会被改写。</translation>
        </message>
        <message>
            <source>None: learn to generate text</source>
            <translation>无：学习生成文本</translation>
        </message>
        <message>
            <source>Nor do {count:,} other sets of assumptions.</source>
            <translation>另外 {count:,} 组假设也不一致。</translation>
        </message>
        <message>
            <source>Normal text size</source>
            <translation>默认文字大小</translation>
        </message>
        <message>
            <source>Normalisation comes</source>
            <translation>归一化位于</translation>
        </message>
        <message>
            <source>Normalisation, by stored values</source>
            <translation>归一化（使用保存的统计量）</translation>
        </message>
        <message>
            <source>Not clearly better than the baseline: {names}.</source>
            <translation>没有明显好于基线的：{names}。</translation>
        </message>
        <message>
            <source>Not decided</source>
            <translation>未决定</translation>
        </message>
        <message>
            <source>Not now</source>
            <translation>暂不回答</translation>
        </message>
        <message>
            <source>Not opened: {names}</source>
            <translation>未打开：{names}</translation>
        </message>
        <message>
            <source>Notation</source>
            <translation>符号体系</translation>
        </message>
        <message>
            <source>Notes</source>
            <translation>备注</translation>
        </message>
        <message>
            <source>Nothing called {topic} is assumed about this model. Assumed: {topics}.</source>
            <translation>这个模型没有名为 {topic} 的假设。现有的假设：{topics}。</translation>
        </message>
        <message>
            <source>Nothing comes before this token.</source>
            <translation>这个词元之前没有内容。</translation>
        </message>
        <message>
            <source>Nothing was changed: a matrix has equally many numbers in each row.</source>
            <translation>未作任何更改：矩阵每一行的数必须一样多。</translation>
        </message>
        <message>
            <source>Nothing was changed: are those decimal commas? Write decimals with a point.</source>
            <translation>未作任何更改：这些逗号是小数点吗？请用句点表示小数。</translation>
        </message>
        <message>
            <source>Nothing was changed: paste one matrix alone, with no sign, factor or formula outside its brackets.</source>
            <translation>未作任何更改：请只粘贴一个矩阵，括号外不要带正负号、系数或公式。</translation>
        </message>
        <message>
            <source>Nothing was changed: there are more targets than steps.</source>
            <translation>未作任何更改：目标比步数还多。</translation>
        </message>
        <message>
            <source>Nothing was changed: what was pasted is {found}, and this needs {needed}.</source>
            <translation>未作任何更改：粘贴的是 {found}，而这里需要 {needed}。</translation>
        </message>
        <message>
            <source>Nothing was saved. {why}</source>
            <translation>未保存任何内容。{why}</translation>
        </message>
        <message>
            <source>Numbers</source>
            <translation>数值</translation>
        </message>
        <message>
            <source>Numbers a step</source>
            <translation>每步输入个数</translation>
        </message>
        <message>
            <source>Numbers through a sigmoid</source>
            <translation>经过 sigmoid 的数值</translation>
        </message>
        <message>
            <source>Numbers, {width} a step, scaled</source>
            <translation>每步 {width} 个数，已缩放</translation>
        </message>
        <message>
            <source>Numbers, {width} a step, unscaled</source>
            <translation>每步 {width} 个数，未缩放</translation>
        </message>
        <message>
            <source>Of the gradient at the loss, this much reaches {token}:</source>
            <translation>损失处的梯度传到{token}时还剩：</translation>
        </message>
        <message>
            <source>Of the gradient at the loss, this much reaches {token}: {changes}.</source>
            <translation>损失处的梯度传到{token}时还剩：{changes}。</translation>
        </message>
        <message>
            <source>Of the {count} eigenvalues of the recurrent weights, {outside} lie outside the unit circle. The largest has size {radius}.</source>
            <translation>循环权重的 {count} 个特征值中，有 {outside} 个在单位圆外。最大的模为 {radius}。</translation>
        </message>
        <message>
            <source>Of {answers}, the model prefers “{guess}” after “{token}” ({chance}).</source>
            <translation>读到“{token}”之后，在 {answers} 之中，模型更倾向于“{guess}”（{chance}）。</translation>
        </message>
        <message>
            <source>Off the script</source>
            <translation>已偏离讲稿</translation>
        </message>
        <message>
            <source>Offset</source>
            <translation>偏移量</translation>
        </message>
        <message>
            <source>On Windows, the installer adds lstmsim to the Start menu.</source>
            <translation>在 Windows 上，安装程序会把 lstmsim 加入开始菜单。</translation>
        </message>
        <message>
            <source>On show</source>
            <translation>正在显示</translation>
        </message>
        <message>
            <source>On the example it gives {token} {share}</source>
            <translation>在示例上，{token}的概率为 {share}</translation>
        </message>
        <message>
            <source>On the example it says {said}</source>
            <translation>在示例上输出 {said}</translation>
        </message>
        <message>
            <source>On the example it says {said}, where {due} is right</source>
            <translation>在示例上输出 {said}，正确值是 {due}</translation>
        </message>
        <message>
            <source>On the other text</source>
            <translation>读另一段文本</translation>
        </message>
        <message>
            <source>On this page the models read {count:,} random inputs.</source>
            <translation>在这一页，模型读的是 {count:,} 个随机输入。</translation>
        </message>
        <message>
            <source>One character to start from</source>
            <translation>从一个字开始</translation>
        </message>
        <message>
            <source>One number for all inputs, or one for each</source>
            <translation>所有输入共用一个数，或每个输入各一个</translation>
        </message>
        <message>
            <source>One poem, name or sentence a line</source>
            <translation>每行一首诗、一个名字或一句话</translation>
        </message>
        <message>
            <source>One pulse</source>
            <translation>单个脉冲</translation>
        </message>
        <message>
            <source>One run can be lucky. Press Start to run {count} race(s), with {seeds} seed(s).</source>
            <translation>只运行一次可能靠运气。按“开始”，用 {seeds} 个随机种子做 {count} 次对比训练。</translation>
        </message>
        <message>
            <source>One update</source>
            <translation>更新一次</translation>
        </message>
        <message>
            <source>One update, at learning rate {rate:g}</source>
            <translation>一次更新，学习率 {rate:g}</translation>
        </message>
        <message>
            <source>Only a lesson can be exported as HTML. Give its file or its number.</source>
            <translation>只有课程可以导出为 HTML。请给出课程的文件或编号。</translation>
        </message>
        <message>
            <source>Only a model that predicts the next token or the next value can generate.</source>
            <translation>只有预测下一个词元或下一个值的模型才能生成。</translation>
        </message>
        <message>
            <source>Only recurrent layers and one output layer can be written out. This has more.</source>
            <translation>只能写出循环层和一个输出层，而这个模型还有别的部分。</translation>
        </message>
        <message>
            <source>Open</source>
            <translation>打开</translation>
        </message>
        <message>
            <source>Open a PyTorch, ONNX or Keras model…</source>
            <translation>打开 PyTorch、ONNX 或 Keras 模型…</translation>
        </message>
        <message>
            <source>Open a lesson</source>
            <translation>打开课程</translation>
        </message>
        <message>
            <source>Open a lesson…</source>
            <translation>打开课程…</translation>
        </message>
        <message>
            <source>Open a model</source>
            <translation>打开模型</translation>
        </message>
        <message>
            <source>Open a sample</source>
            <translation>打开示例</translation>
        </message>
        <message>
            <source>Open in a text editor</source>
            <translation>用文本编辑器打开</translation>
        </message>
        <message>
            <source>Open it in lstmsim, and save it from there.</source>
            <translation>请先用 lstmsim 打开它，再从中保存。</translation>
        </message>
        <message>
            <source>Open recent</source>
            <translation>最近打开</translation>
        </message>
        <message>
            <source>Open the forget gate</source>
            <translation>打开遗忘门</translation>
        </message>
        <message>
            <source>Open the view that the scene should show first.</source>
            <translation>请先打开场景要展示的视图。</translation>
        </message>
        <message>
            <source>Opened {name}</source>
            <translation>已打开 {name}</translation>
        </message>
        <message>
            <source>Opening {name}…</source>
            <translation>正在打开 {name}…</translation>
        </message>
        <message>
            <source>Open…</source>
            <translation>打开…</translation>
        </message>
        <message>
            <source>Optimizer</source>
            <translation>优化器</translation>
        </message>
        <message>
            <source>Optional</source>
            <translation>选学</translation>
        </message>
        <message>
            <source>Or click one to choose it. Ctrl+Z undoes.</source>
            <translation>也可点击选择一个。Ctrl+Z 撤销。</translation>
        </message>
        <message>
            <source>Order of the gates</source>
            <translation>各门的顺序</translation>
        </message>
        <message>
            <source>Other answers need the model's original file.</source>
            <translation>要选其他回答，需要模型的原始文件。</translation>
        </message>
        <message>
            <source>Other layers of the head</source>
            <translation>输出端的其他层</translation>
        </message>
        <message>
            <source>Other networks</source>
            <translation>其他网络</translation>
        </message>
        <message>
            <source>Other nouns in the way</source>
            <translation>其他名词来干扰</translation>
        </message>
        <message>
            <source>Output</source>
            <translation>输出</translation>
        </message>
        <message>
            <source>Output layer</source>
            <translation>输出层</translation>
        </message>
        <message>
            <source>Output layers</source>
            <translation>输出层</translation>
        </message>
        <message>
            <source>Output layers read</source>
            <translation>输出层读取</translation>
        </message>
        <message>
            <source>Outputs</source>
            <translation>输出个数</translation>
        </message>
        <message>
            <source>Over so few steps, that is enough to learn from. Press Insert filler to see whether it vanishes over a long distance.</source>
            <translation>步数这么少，这些梯度足够用来学习。按“插入无关词”，看看间隔变长后梯度是否消失。</translation>
        </message>
        <message>
            <source>P({token}): {probability}</source>
            <translation>P({token})：{probability}</translation>
        </message>
        <message>
            <source>Padding is skipped by</source>
            <translation>跳过填充的是</translation>
        </message>
        <message>
            <source>Page Down goes on, Ctrl+L types, L points, B blanks the screen, Esc leaves.</source>
            <translation>Page Down 继续，Ctrl+L 输入，L 显示大指针，B 黑屏，Esc 退出。</translation>
        </message>
        <message>
            <source>Parts</source>
            <translation>组成部分</translation>
        </message>
        <message>
            <source>Paste a matrix</source>
            <translation>粘贴矩阵</translation>
        </message>
        <message>
            <source>Paste a matrix of all gates</source>
            <translation>粘贴包含所有门的矩阵</translation>
        </message>
        <message>
            <source>Pattern</source>
            <translation>正则匹配</translation>
        </message>
        <message>
            <source>Pause</source>
            <translation>暂停</translation>
        </message>
        <message>
            <source>Peephole LSTM</source>
            <translation>窥孔 LSTM</translation>
        </message>
        <message>
            <source>Percentage points that each adds</source>
            <translation>各自带来的百分点</translation>
        </message>
        <message>
            <source>Perplexity on the test</source>
            <translation>测试集困惑度</translation>
        </message>
        <message>
            <source>Pick at most {most} columns.</source>
            <translation>最多选 {most} 列。</translation>
        </message>
        <message>
            <source>Pick one column of texts, not {count}.</source>
            <translation>请只选一列文本，而不是 {count} 列。</translation>
        </message>
        <message>
            <source>Pick the column of texts: {names}.</source>
            <translation>请选择文本所在的列：{names}。</translation>
        </message>
        <message>
            <source>Pick the column to forecast: {names}.</source>
            <translation>请选择要预测的列：{names}。</translation>
        </message>
        <message>
            <source>Pin the current text</source>
            <translation>使用当前文本</translation>
        </message>
        <message>
            <source>Pin this text as the other text</source>
            <translation>把当前文本设为另一段文本</translation>
        </message>
        <message>
            <source>Place in the clause</source>
            <translation>句中位置</translation>
        </message>
        <message>
            <source>Place in the line</source>
            <translation>行中位置</translation>
        </message>
        <message>
            <source>Place in the word</source>
            <translation>词中位置</translation>
        </message>
        <message>
            <source>Play</source>
            <translation>播放</translation>
        </message>
        <message>
            <source>Play faster</source>
            <translation>加快播放</translation>
        </message>
        <message>
            <source>Play or pause</source>
            <translation>播放或暂停</translation>
        </message>
        <message>
            <source>Play slower</source>
            <translation>减慢播放</translation>
        </message>
        <message>
            <source>Play stage by stage</source>
            <translation>逐阶段播放</translation>
        </message>
        <message>
            <source>Playback speed</source>
            <translation>播放速度</translation>
        </message>
        <message>
            <source>Playing every scene for {name}…</source>
            <translation>正在为 {name} 播放每个场景…</translation>
        </message>
        <message>
            <source>Point: 1,234.5</source>
            <translation>点：1,234.5</translation>
        </message>
        <message>
            <source>Preactivation</source>
            <translation>预激活值</translation>
        </message>
        <message>
            <source>Predict</source>
            <translation>预测</translation>
        </message>
        <message>
            <source>Predict a wave</source>
            <translation>预测波形</translation>
        </message>
        <message>
            <source>Predict every next word. Accuracy counts “was” against “were”.</source>
            <translation>逐词预测下一个词。准确率只看 was 和 were 选得对不对。</translation>
        </message>
        <message>
            <source>Predict the next value of a sine wave. A short memory is enough.</source>
            <translation>预测正弦波的下一个值。短期记忆就够了。</translation>
        </message>
        <message>
            <source>Predict what comes next. A tenth is for validation, and a tenth is the test.</source>
            <translation>预测接下来的内容。十分之一用于验证，十分之一用于测试。</translation>
        </message>
        <message>
            <source>Predict what comes next. The last tenth is for validation and the test.</source>
            <translation>预测接下来的内容。最后十分之一用于验证和测试。</translation>
        </message>
        <message>
            <source>Prediction</source>
            <translation>预测</translation>
        </message>
        <message>
            <source>Prediction after step {step}, {token}</source>
            <translation>第 {step} 步{token}之后的预测</translation>
        </message>
        <message>
            <source>Preparing…</source>
            <translation>正在准备…</translation>
        </message>
        <message>
            <source>Present</source>
            <translation>演示</translation>
        </message>
        <message>
            <source>Presets</source>
            <translation>预设</translation>
        </message>
        <message>
            <source>Press Start to run the races.</source>
            <translation>按“开始”进行这些对比训练。</translation>
        </message>
        <message>
            <source>Press Start: they all learn from the same batches.</source>
            <translation>按“开始”：所有模型用同样的批量学习。</translation>
        </message>
        <message>
            <source>Preview</source>
            <translation>预览</translation>
        </message>
        <message>
            <source>Previous page</source>
            <translation>上一页</translation>
        </message>
        <message>
            <source>Previous scene</source>
            <translation>上一场景</translation>
        </message>
        <message>
            <source>Previous scene or step</source>
            <translation>上一场景或上一步</translation>
        </message>
        <message>
            <source>Previous stage</source>
            <translation>上一阶段</translation>
        </message>
        <message>
            <source>Previous step</source>
            <translation>上一步</translation>
        </message>
        <message>
            <source>Previous unit</source>
            <translation>上一个单元</translation>
        </message>
        <message>
            <source>Probabilities, by softmax</source>
            <translation>softmax 概率</translation>
        </message>
        <message>
            <source>Property</source>
            <translation>属性</translation>
        </message>
        <message>
            <source>Put text that has a backslash between three single quotes: '''…'''.</source>
            <translation>含反斜杠的文本请放在三个单引号之间：'''…'''。</translation>
        </message>
        <message>
            <source>PyTorch cannot run layer {layer}, because of its {feature}.</source>
            <translation>PyTorch 无法运行第 {layer} 层，原因是：{feature}。</translation>
        </message>
        <message>
            <source>PyTorch default</source>
            <translation>PyTorch 默认</translation>
        </message>
        <message>
            <source>Python code</source>
            <translation>Python 代码</translation>
        </message>
        <message>
            <source>Quantity</source>
            <translation>量</translation>
        </message>
        <message>
            <source>Question</source>
            <translation>问题</translation>
        </message>
        <message>
            <source>Questions about {name}</source>
            <translation>关于 {name} 的问题</translation>
        </message>
        <message>
            <source>Quit</source>
            <translation>退出</translation>
        </message>
        <message>
            <source>Quotation marks</source>
            <translation>引号</translation>
        </message>
        <message>
            <source>RNN</source>
            <translation>RNN</translation>
        </message>
        <message>
            <source>RNN explodes</source>
            <translation>RNN 梯度爆炸</translation>
        </message>
        <message>
            <source>RNN vanishes</source>
            <translation>RNN 梯度消失</translation>
        </message>
        <message>
            <source>Race</source>
            <translation>对比训练</translation>
        </message>
        <message>
            <source>Race {number}</source>
            <translation>对比训练 {number}</translation>
        </message>
        <message>
            <source>Races ({count})</source>
            <translation>对比训练（{count}）</translation>
        </message>
        <message>
            <source>Random input</source>
            <translation>随机输入</translation>
        </message>
        <message>
            <source>Rank units</source>
            <translation>单元排名</translation>
        </message>
        <message>
            <source>Rank units by activation patching</source>
            <translation>用激活修补给单元排序</translation>
        </message>
        <message>
            <source>Ranking</source>
            <translation>单元排名</translation>
        </message>
        <message>
            <source>Read a file</source>
            <translation>读取文件</translation>
        </message>
        <message>
            <source>Read a table</source>
            <translation>读取表格</translation>
        </message>
        <message>
            <source>Read it as</source>
            <translation>读取单位</translation>
        </message>
        <message>
            <source>Read it as numbers, with an untrained LSTM</source>
            <translation>当作数字，用未训练的 LSTM 来读</translation>
        </message>
        <message>
            <source>Read it with an untrained LSTM</source>
            <translation>用未训练的 LSTM 读</translation>
        </message>
        <message>
            <source>Read it with the Chinese model</source>
            <translation>用中文模型来读</translation>
        </message>
        <message>
            <source>Read it with the English model</source>
            <translation>用英文模型来读</translation>
        </message>
        <message>
            <source>Read it with the Tang model</source>
            <translation>用唐诗模型读</translation>
        </message>
        <message>
            <source>Read it with the singular-or-plural model</source>
            <translation>用单复数模型读</translation>
        </message>
        <message>
            <source>Read it with this model</source>
            <translation>让当前模型读取</translation>
        </message>
        <message>
            <source>Read n times “a” and one “b”. Say “b” until there are n, and then “.”.</source>
            <translation>读入 n 个“a”和一个“b”。接着说“b”直到满 n 个，再说“.”。</translation>
        </message>
        <message>
            <source>Read one of four letters, then random digits. At “?”, say the letter.</source>
            <translation>先读四个字母之一，再读随机数字。读到“?”时说出那个字母。</translation>
        </message>
        <message>
            <source>Read pairs of a value and a marker. At the end, add the two marked values.</source>
            <translation>每步读一个数值和一个标记，最后把带标记的两个数相加。</translation>
        </message>
        <message>
            <source>Read some digits and “&gt;”. Then say the digits backward.</source>
            <translation>读一串数字和“&gt;”，然后把数字倒着说出来。</translation>
        </message>
        <message>
            <source>Read the file</source>
            <translation>读取文件</translation>
        </message>
        <message>
            <source>Reading direction</source>
            <translation>读取方向</translation>
        </message>
        <message>
            <source>Reading…</source>
            <translation>正在读取…</translation>
        </message>
        <message>
            <source>Reads</source>
            <translation>读取</translation>
        </message>
        <message>
            <source>Real values</source>
            <translation>真实值</translation>
        </message>
        <message>
            <source>Recall</source>
            <translation>召回率</translation>
        </message>
        <message>
            <source>Recording…</source>
            <translation>正在录制…</translation>
        </message>
        <message>
            <source>Recurrent gain</source>
            <translation>循环权重增益</translation>
        </message>
        <message>
            <source>Recurrent layers</source>
            <translation>循环层</translation>
        </message>
        <message>
            <source>Recurrent networks</source>
            <translation>循环网络</translation>
        </message>
        <message>
            <source>Redo</source>
            <translation>重做</translation>
        </message>
        <message>
            <source>Regular expression</source>
            <translation>正则表达式</translation>
        </message>
        <message>
            <source>Relative to the loss step</source>
            <translation>相对于损失处</translation>
        </message>
        <message>
            <source>Remember the first symbol</source>
            <translation>记住第一个符号</translation>
        </message>
        <message>
            <source>Remove</source>
            <translation>移除</translation>
        </message>
        <message>
            <source>Remove a change</source>
            <translation>移除改动</translation>
        </message>
        <message>
            <source>Remove all</source>
            <translation>全部移除</translation>
        </message>
        <message>
            <source>Remove from the applications menu</source>
            <translation>从应用程序菜单移除</translation>
        </message>
        <message>
            <source>Remove from the race</source>
            <translation>从对比训练中移除</translation>
        </message>
        <message>
            <source>Remove the clamp</source>
            <translation>取消固定</translation>
        </message>
        <message>
            <source>Remove this change</source>
            <translation>移除这项改动</translation>
        </message>
        <message>
            <source>Remove this model</source>
            <translation>移除此模型</translation>
        </message>
        <message>
            <source>Remove this scene? Its text stays in the lesson's file, as a comment.</source>
            <translation>要移除这个场景吗？它的文字会作为注释留在课程文件里。</translation>
        </message>
        <message>
            <source>Remove this scene…</source>
            <translation>删除这个场景…</translation>
        </message>
        <message>
            <source>Removed {name}. Ctrl+Z brings it back.</source>
            <translation>已移除{name}。按 Ctrl+Z 可恢复。</translation>
        </message>
        <message>
            <source>Rename</source>
            <translation>重命名</translation>
        </message>
        <message>
            <source>Rename the model</source>
            <translation>重命名模型</translation>
        </message>
        <message>
            <source>Rename this model…</source>
            <translation>重命名此模型…</translation>
        </message>
        <message>
            <source>Reopen</source>
            <translation>重新打开</translation>
        </message>
        <message>
            <source>Reopen, rename or delete your races and sweeps</source>
            <translation>重新打开、重命名或删除你的对比训练和间隔比较</translation>
        </message>
        <message>
            <source>Repeat the value before</source>
            <translation>沿用前一个值</translation>
        </message>
        <message>
            <source>Repeated race {number}</source>
            <translation>重复对比训练 {number}</translation>
        </message>
        <message>
            <source>Repeating the last value gets {error}.</source>
            <translation>重复上一个值的误差为 {error}。</translation>
        </message>
        <message>
            <source>Repeating the last value would give {last}.</source>
            <translation>重复上一个值会得到 {last}。</translation>
        </message>
        <message>
            <source>Replace</source>
            <translation>替换</translation>
        </message>
        <message>
            <source>Replace {name}…</source>
            <translation>更换{name}…</translation>
        </message>
        <message>
            <source>Reset</source>
            <translation>重置</translation>
        </message>
        <message>
            <source>Reset the race</source>
            <translation>重置对比训练</translation>
        </message>
        <message>
            <source>Restart</source>
            <translation>重新开始</translation>
        </message>
        <message>
            <source>Restore</source>
            <translation>恢复</translation>
        </message>
        <message>
            <source>Results and settings</source>
            <translation>结果与设置</translation>
        </message>
        <message>
            <source>Resume</source>
            <translation>继续</translation>
        </message>
        <message>
            <source>Reveal</source>
            <translation>揭晓</translation>
        </message>
        <message>
            <source>Reverse the digits</source>
            <translation>倒序输出数字</translation>
        </message>
        <message>
            <source>Right on {part}: {scores}.</source>
            <translation>{part}上的准确率：{scores}。</translation>
        </message>
        <message>
            <source>Right. The computed answer is {right}.</source>
            <translation>正确。计算出的答案是 {right}。</translation>
        </message>
        <message>
            <source>Roll the columns into one cell with a loop</source>
            <translation>把各列折叠成一个带回路的细胞</translation>
        </message>
        <message>
            <source>Rolled</source>
            <translation>折叠</translation>
        </message>
        <message>
            <source>Round each result to 4 decimals, or to 4 significant digits if its size is below 0.1, and go on with the rounded number. A computer does not, so its last digits may differ.</source>
            <translation>每个结果四舍五入到 4 位小数（绝对值小于 0.1 时保留 4 位有效数字），并用舍入后的数继续计算。计算机中途不舍入，所以末几位可能不同。</translation>
        </message>
        <message>
            <source>Row {row} could be years that name the columns, or data.</source>
            <translation>第 {row} 行可能是用作列名的年份，也可能是数据。</translation>
        </message>
        <message>
            <source>Row {row} has a quotation mark that is never closed, or a cell of over {limit:,} characters.</source>
            <translation>第 {row} 行有未闭合的引号，或有超过 {limit:,} 个字符的单元格。</translation>
        </message>
        <message>
            <source>Row {row} has no time in column {name}, so it can only be skipped.</source>
            <translation>第 {row} 行的{name}列没有时间，因此只能丢弃该行。</translation>
        </message>
        <message>
            <source>Row {row} has {count} cells, but the table is {width} wide.</source>
            <translation>第 {row} 行有 {count} 个单元格，而表格有 {width} 列。</translation>
        </message>
        <message>
            <source>Row {row} names {count} columns, but the table has {width}. Name each one.</source>
            <translation>第 {row} 行只有 {count} 个列名，而表格有 {width} 列。请给每一列命名。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, far outside the range of the other values. It could be a code for a missing value, or a real value.</source>
            <translation>{name} 列第 {row} 行是 {text}，远在其他值的范围之外。它可能是表示缺失值的代码，也可能是真实值。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, not a date or time like the others.</source>
            <translation>{name}列第 {row} 行是{text}，不是与其他行一致的日期或时间。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, not a number.</source>
            <translation>{name} 列第 {row} 行是 {text}，不是数值。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, read as a missing value.</source>
            <translation>{name} 列第 {row} 行是 {text}，已读作缺失值。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, where the mark could set off decimals or thousands.</source>
            <translation>{name}列第 {row} 行是{text}，其中的符号可能是小数点，也可能是千位分隔符。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} holds {text}, with another decimal mark.</source>
            <translation>{name} 列第 {row} 行是 {text}，所用的小数点与其他行不同。</translation>
        </message>
        <message>
            <source>Row {row} of column {name} is empty.</source>
            <translation>{name} 列第 {row} 行是空的。</translation>
        </message>
        <message>
            <source>Row {row}, {text}, could be data or a summary of the rows above it.</source>
            <translation>第 {row} 行（{text}）可能是数据，也可能是上面各行的汇总。</translation>
        </message>
        <message>
            <source>Rows</source>
            <translation>行</translation>
        </message>
        <message>
            <source>Rows of the embedding that the vocabulary does not name: {detail}.</source>
            <translation>嵌入层中词表未命名的行：{detail}。</translation>
        </message>
        <message>
            <source>Rows {first:,} to {last:,} of the series are all missing values, so no forecast can be scored there. Drop those rows instead.</source>
            <translation>序列的第 {first:,} 至 {last:,} 行全是缺失值，无法在那里为预测评分。请改为丢弃这些行。</translation>
        </message>
        <message>
            <source>Run your model on the input on show, and paste what it prints.</source>
            <translation>用你的模型运行当前显示的输入，并粘贴它打印的内容。</translation>
        </message>
        <message>
            <source>Running text</source>
            <translation>连续的文本</translation>
        </message>
        <message>
            <source>Runs</source>
            <translation>运行次数</translation>
        </message>
        <message>
            <source>Sample one</source>
            <translation>采样一个</translation>
        </message>
        <message>
            <source>Sample one token</source>
            <translation>采样一个词元</translation>
        </message>
        <message>
            <source>Sampling the next token</source>
            <translation>采样下一个词元</translation>
        </message>
        <message>
            <source>Saturated: within {share} of an end of its range</source>
            <translation>饱和：距取值范围的一端不到 {share}</translation>
        </message>
        <message>
            <source>Saturation</source>
            <translation>饱和情况</translation>
        </message>
        <message>
            <source>Save</source>
            <translation>保存</translation>
        </message>
        <message>
            <source>Save a picture</source>
            <translation>保存图片</translation>
        </message>
        <message>
            <source>Save a picture of the view…</source>
            <translation>把视图保存为图片…</translation>
        </message>
        <message>
            <source>Save a picture…</source>
            <translation>保存图片…</translation>
        </message>
        <message>
            <source>Save experiment</source>
            <translation>保存实验</translation>
        </message>
        <message>
            <source>Save experiment as…</source>
            <translation>实验另存为…</translation>
        </message>
        <message>
            <source>Save model</source>
            <translation>保存模型</translation>
        </message>
        <message>
            <source>Save model…</source>
            <translation>保存模型…</translation>
        </message>
        <message>
            <source>Save steps as a GIF</source>
            <translation>把多步保存为 GIF</translation>
        </message>
        <message>
            <source>Save steps as a GIF…</source>
            <translation>把多步保存为 GIF…</translation>
        </message>
        <message>
            <source>Save under another name…</source>
            <translation>另存为…</translation>
        </message>
        <message>
            <source>Save without it</source>
            <translation>不包含，直接保存</translation>
        </message>
        <message>
            <source>Save your words to the lesson?</source>
            <translation>把你写的文字保存到课程吗？</translation>
        </message>
        <message>
            <source>Saved {name}.</source>
            <translation>已保存 {name}。</translation>
        </message>
        <message>
            <source>Say each text's label. A tenth is for validation, and a fifth is the test.</source>
            <translation>给出每段文本的标签。十分之一用于验证，五分之一用于测试。</translation>
        </message>
        <message>
            <source>Say here what the class should notice.</source>
            <translation>在这里写下希望学生注意的内容。</translation>
        </message>
        <message>
            <source>Says {name}</source>
            <translation>预测为 {name}</translation>
        </message>
        <message>
            <source>Scale</source>
            <translation>尺度</translation>
        </message>
        <message>
            <source>Scale the input to the range 0 to 1</source>
            <translation>把输入缩放到 0 至 1</translation>
        </message>
        <message>
            <source>Scales the first recurrent weights.</source>
            <translation>初始循环权重乘以这个数。</translation>
        </message>
        <message>
            <source>Scaling needs one offset and one non-zero scale for each input.</source>
            <translation>缩放时，每个输入都需要一个偏移量和一个非零的尺度。</translation>
        </message>
        <message>
            <source>Scaling of the input</source>
            <translation>输入的缩放</translation>
        </message>
        <message>
            <source>Scaling of the output</source>
            <translation>输出的缩放</translation>
        </message>
        <message>
            <source>Scene {number}</source>
            <translation>场景 {number}</translation>
        </message>
        <message>
            <source>Scenes</source>
            <translation>场景列表</translation>
        </message>
        <message>
            <source>Score</source>
            <translation>指标</translation>
        </message>
        <message>
            <source>Score on a file</source>
            <translation>在文件上评估</translation>
        </message>
        <message>
            <source>Score this model on a file…</source>
            <translation>在文件上评估此模型…</translation>
        </message>
        <message>
            <source>Scrub back</source>
            <translation>快退</translation>
        </message>
        <message>
            <source>Scrub forward</source>
            <translation>快进</translation>
        </message>
        <message>
            <source>See that your model is in evaluation mode and gets the same input.</source>
            <translation>请确认你的模型处于评估模式，且得到的输入相同。</translation>
        </message>
        <message>
            <source>See what it predicts</source>
            <translation>查看它的预测</translation>
        </message>
        <message>
            <source>See what its import left out</source>
            <translation>查看导入时略去了什么</translation>
        </message>
        <message>
            <source>Seed</source>
            <translation>随机种子</translation>
        </message>
        <message>
            <source>Seeds</source>
            <translation>种子数</translation>
        </message>
        <message>
            <source>Seeds that solve it</source>
            <translation>学会任务的种子比例</translation>
        </message>
        <message>
            <source>Select the next token</source>
            <translation>选中下一个词元</translation>
        </message>
        <message>
            <source>Select the previous token</source>
            <translation>选中上一个词元</translation>
        </message>
        <message>
            <source>Selection</source>
            <translation>选中部分</translation>
        </message>
        <message>
            <source>Send the gradient of the loss back, and update the weights</source>
            <translation>把损失的梯度往回传，并更新权重</translation>
        </message>
        <message>
            <source>Sequence</source>
            <translation>序列</translation>
        </message>
        <message>
            <source>Sequence length</source>
            <translation>序列长度</translation>
        </message>
        <message>
            <source>Sequence number</source>
            <translation>序列编号</translation>
        </message>
        <message>
            <source>Series</source>
            <translation>序列</translation>
        </message>
        <message>
            <source>Set a target</source>
            <translation>设置目标</translation>
        </message>
        <message>
            <source>Set by design</source>
            <translation>按设计设定</translation>
        </message>
        <message>
            <source>Set the {block}’s {source} {entry} to {value}</source>
            <translation>把{block}的{source} {entry} 设为 {value}</translation>
        </message>
        <message>
            <source>Set up a view, then press Ctrl+Shift+A to add it to {name}.</source>
            <translation>调好视图后，按 Ctrl+Shift+A 把它添加到 {name}。</translation>
        </message>
        <message>
            <source>Seven characters a line</source>
            <translation>七言</translation>
        </message>
        <message>
            <source>Several seeds</source>
            <translation>多个随机种子</translation>
        </message>
        <message>
            <source>Sheet</source>
            <translation>工作表</translation>
        </message>
        <message>
            <source>Short input is padded</source>
            <translation>短输入的填充</translation>
        </message>
        <message>
            <source>Show</source>
            <translation>显示</translation>
        </message>
        <message>
            <source>Show all cards</source>
            <translation>显示所有卡片</translation>
        </message>
        <message>
            <source>Show only the gates</source>
            <translation>只显示门</translation>
        </message>
        <message>
            <source>Show only the memory</source>
            <translation>只显示记忆</translation>
        </message>
        <message>
            <source>Show the memory and the gates</source>
            <translation>显示记忆和门</translation>
        </message>
        <message>
            <source>Show the next gate's preactivation</source>
            <translation>显示下一个门的预激活值</translation>
        </message>
        <message>
            <source>Show the notes</source>
            <translation>显示备注</translation>
        </message>
        <message>
            <source>Show the steps after the cursor</source>
            <translation>显示光标之后的步</translation>
        </message>
        <message>
            <source>Show the value at token</source>
            <translation>标出该词元处的值</translation>
        </message>
        <message>
            <source>Show what happened</source>
            <translation>显示实际值</translation>
        </message>
        <message>
            <source>Side by side</source>
            <translation>并排显示</translation>
        </message>
        <message>
            <source>Simplified cell</source>
            <translation>简化细胞</translation>
        </message>
        <message>
            <source>Slide</source>
            <translation>幻灯片</translation>
        </message>
        <message>
            <source>Smaller text</source>
            <translation>缩小文字</translation>
        </message>
        <message>
            <source>So an error teaches the {name} little about {token}.</source>
            <translation>所以，{name} 很难从误差中学到关于{token}的信息。</translation>
        </message>
        <message>
            <source>Solved (1) or not (0)</source>
            <translation>学会（1）或未学会（0）</translation>
        </message>
        <message>
            <source>Something went wrong inside lstmsim. Your work is still here, and you can go on.</source>
            <translation>lstmsim 内部出错了。你的工作没有丢失，可以继续。</translation>
        </message>
        <message>
            <source>Sort units</source>
            <translation>单元排序</translation>
        </message>
        <message>
            <source>Standard deviation</source>
            <translation>标准差</translation>
        </message>
        <message>
            <source>Start</source>
            <translation>开始</translation>
        </message>
        <message>
            <source>Starting state</source>
            <translation>初始状态</translation>
        </message>
        <message>
            <source>Step</source>
            <translation>单步</translation>
        </message>
        <message>
            <source>Step by step</source>
            <translation>逐步回传</translation>
        </message>
        <message>
            <source>Step through it</source>
            <translation>单步查看</translation>
        </message>
        <message>
            <source>Step {step} is padding, which this model skips. Leave it out.</source>
            <translation>第 {step} 步是填充，这个模型会跳过它。请把它去掉。</translation>
        </message>
        <message>
            <source>Step {step}: {token}</source>
            <translation>第 {step} 步：{token}</translation>
        </message>
        <message>
            <source>Steps</source>
            <translation>时间步</translation>
        </message>
        <message>
            <source>Steps ahead</source>
            <translation>预测步数</translation>
        </message>
        <message>
            <source>Steps at once</source>
            <translation>一次预测的步数</translation>
        </message>
        <message>
            <source>Steps on show</source>
            <translation>显示的时间步</translation>
        </message>
        <message>
            <source>Stop</source>
            <translation>停止</translation>
        </message>
        <message>
            <source>Stop each model once it has solved the task</source>
            <translation>模型学会任务后即停止</translation>
        </message>
        <message>
            <source>Stop reading</source>
            <translation>停止读取</translation>
        </message>
        <message>
            <source>Stop training a model at 95% accuracy.</source>
            <translation>模型的准确率达到 95% 时停止训练它。</translation>
        </message>
        <message>
            <source>Summary</source>
            <translation>汇总方式</translation>
        </message>
        <message>
            <source>Supported files</source>
            <translation>支持的文件</translation>
        </message>
        <message>
            <source>Surprisal</source>
            <translation>意外度</translation>
        </message>
        <message>
            <source>Surprisal of your text; lower is better</source>
            <translation>对你的文本的意外度，越低越好</translation>
        </message>
        <message>
            <source>Sweep the distance</source>
            <translation>比较不同间隔</translation>
        </message>
        <message>
            <source>Sweep the length</source>
            <translation>比较不同长度</translation>
        </message>
        <message>
            <source>Sweep {number}</source>
            <translation>间隔比较 {number}</translation>
        </message>
        <message>
            <source>Switch light and dark</source>
            <translation>切换浅色与深色</translation>
        </message>
        <message>
            <source>Switch notation</source>
            <translation>切换符号体系</translation>
        </message>
        <message>
            <source>Switch to the model that reads this text</source>
            <translation>切换到能读这段文本的模型</translation>
        </message>
        <message>
            <source>Symbols</source>
            <translation>符号</translation>
        </message>
        <message>
            <source>Symbols, one-hot</source>
            <translation>符号（独热）</translation>
        </message>
        <message>
            <source>System default</source>
            <translation>跟随系统</translation>
        </message>
        <message>
            <source>Take the loss at the cursor</source>
            <translation>在光标处计算损失</translation>
        </message>
        <message>
            <source>Tang poems</source>
            <translation>唐诗</translation>
        </message>
        <message>
            <source>Target</source>
            <translation>目标</translation>
        </message>
        <message>
            <source>Task</source>
            <translation>任务</translation>
        </message>
        <message>
            <source>Temperature</source>
            <translation>温度</translation>
        </message>
        <message>
            <source>Test texts</source>
            <translation>测试文本</translation>
        </message>
        <message>
            <source>Text</source>
            <translation>文本</translation>
        </message>
        <message>
            <source>That ending is for experiments or lessons. End it in .safetensors.</source>
            <translation>这个扩展名用于实验或课程。请以 .safetensors 结尾。</translation>
        </message>
        <message>
            <source>That folder holds the built-in lessons. Choose another.</source>
            <translation>那是存放内置课程的文件夹。请另选一个。</translation>
        </message>
        <message>
            <source>That folder holds the built-in models. Choose another.</source>
            <translation>那是存放内置模型的文件夹。请另选一个。</translation>
        </message>
        <message>
            <source>That is enough for an error to teach the model about {token}.</source>
            <translation>这足以让模型从错误中学到关于{token}的东西。</translation>
        </message>
        <message>
            <source>That is right.</source>
            <translation>这是对的。</translation>
        </message>
        <message>
            <source>That is too much to paste: at most {most:,} characters.</source>
            <translation>粘贴的内容太多：最多 {most:,} 个字符。</translation>
        </message>
        <message>
            <source>That was the last scene.</source>
            <translation>这是最后一个场景。</translation>
        </message>
        <message>
            <source>That would replace the original file. Choose another name.</source>
            <translation>这会覆盖原始文件。请换一个文件名。</translation>
        </message>
        <message>
            <source>The LSTM</source>
            <translation>LSTM</translation>
        </message>
        <message>
            <source>The LSTM in 5 min</source>
            <translation>5 分钟看懂 LSTM</translation>
        </message>
        <message>
            <source>The LSTM with forget bias 0 is the lowest: its forget gates start half shut, so each step back gives {factor}. A larger bias opens them.</source>
            <translation>遗忘门偏置为 0 的 LSTM 最低：它的遗忘门一开始只开一半，所以每往回一步都要 {factor}。更大的偏置能把门打开。</translation>
        </message>
        <message>
            <source>The LSTM’s three steps</source>
            <translation>LSTM 的三步</translation>
        </message>
        <message>
            <source>The RNN’s three steps</source>
            <translation>RNN 的三步</translation>
        </message>
        <message>
            <source>The Tokenizer cuts text with a function of its own. Save its word_index alone.</source>
            <translation>此 Tokenizer 用自定义函数切分文本。请只保存它的 word_index。</translation>
        </message>
        <message>
            <source>The arithmetic</source>
            <translation>计算过程</translation>
        </message>
        <message>
            <source>The attention matrix</source>
            <translation>注意力矩阵</translation>
        </message>
        <message>
            <source>The backward pass</source>
            <translation>反向传播</translation>
        </message>
        <message>
            <source>The baseline gets {baseline}.</source>
            <translation>基线为 {baseline}。</translation>
        </message>
        <message>
            <source>The baseline, a linear autoregression, gets {error}.</source>
            <translation>基线（线性自回归）的误差为 {error}。</translation>
        </message>
        <message>
            <source>The best matching units</source>
            <translation>最匹配的单元</translation>
        </message>
        <message>
            <source>The caption claims {claim}, but here {now}.</source>
            <translation>解说断言 {claim}，但这里 {now}。</translation>
        </message>
        <message>
            <source>The caption needs {fact}, and there is none here.</source>
            <translation>解说需要 {fact}，但这里没有。</translation>
        </message>
        <message>
            <source>The cell holds {cell_state} and shows {hidden_state} of it to the rest of the network.</source>
            <translation>细胞存着 {cell_state}，向网络的其余部分输出 {hidden_state}。</translation>
        </message>
        <message>
            <source>The cell keeps {forget_gate} of its old value and adds {added} to it.</source>
            <translation>细胞保留旧值的 {forget_gate}，再加上 {added}。</translation>
        </message>
        <message>
            <source>The checkpoint to keep. The best has the lowest validation loss.</source>
            <translation>保留哪个检查点。最佳检查点的验证损失最低。</translation>
        </message>
        <message>
            <source>The chosen model</source>
            <translation>所选模型</translation>
        </message>
        <message>
            <source>The chosen model, untrained</source>
            <translation>所选模型（未训练）</translation>
        </message>
        <message>
            <source>The chosen models</source>
            <translation>所选模型</translation>
        </message>
        <message>
            <source>The class reads</source>
            <translation>学生看到的</translation>
        </message>
        <message>
            <source>The column with each text's class.</source>
            <translation>写有每条文本类别的列。</translation>
        </message>
        <message>
            <source>The columns {names} put the rows in different orders.</source>
            <translation>按{names}这几列排序，得到的顺序不同。</translation>
        </message>
        <message>
            <source>The comma in {text} could be a decimal comma or part two numbers. Write decimals with a point, and put a space between numbers.</source>
            <translation>{text} 中的逗号可能是小数点，也可能用来分隔两个数。小数请用点号，数与数之间请加空格。</translation>
        </message>
        <message>
            <source>The compared model</source>
            <translation>对比模型</translation>
        </message>
        <message>
            <source>The compared model, on the other text</source>
            <translation>对比模型读另一段文本</translation>
        </message>
        <message>
            <source>The computer ran out of memory. Use fewer tokens or a smaller model.</source>
            <translation>计算机内存不足。请减少词元，或换用更小的模型。</translation>
        </message>
        <message>
            <source>The curve to change</source>
            <translation>要修改的曲线</translation>
        </message>
        <message>
            <source>The distance from cue to answer, or else the sequence length or look-back window.</source>
            <translation>从线索到答案的步数；没有线索时是序列长度或回看窗口。</translation>
        </message>
        <message>
            <source>The equation {latex} cannot be typeset.</source>
            <translation>无法排版公式 {latex}。</translation>
        </message>
        <message>
            <source>The equations’ font has no Chinese. Write it outside the $ signs.</source>
            <translation>公式的字体没有汉字，请把汉字写在 $ 符号之外。</translation>
        </message>
        <message>
            <source>The experiment is larger than the limit of {most:,} MB.</source>
            <translation>实验文件超过了 {most:,} MB 的上限。</translation>
        </message>
        <message>
            <source>The farthest step back at which its gradient keeps a thousandth</source>
            <translation>梯度不低于千分之一的最远回传步数</translation>
        </message>
        <message>
            <source>The file does not say all that your model's code does. Choose what the code does. Beside each choice is its prediction for {sequence}.</source>
            <translation>文件没有完整记录模型代码的做法，请按你的代码选择。每个选项旁边是它对 {sequence} 的预测。</translation>
        </message>
        <message>
            <source>The file does not say what the output is. If it is the series’ next value, say so in “About this model” (H) to get a forecast.</source>
            <translation>文件没有说明输出的含义。如果它是序列的下一个值，请在“关于此模型”（H）中指明，即可得到预测。</translation>
        </message>
        <message>
            <source>The file has more than {limit:,} layers.</source>
            <translation>文件中的层数超过了 {limit:,}。</translation>
        </message>
        <message>
            <source>The file holds only weights. What the model's code does between its layers is not in it.</source>
            <translation>文件只含权重，不含模型代码在各层之间所做的运算。</translation>
        </message>
        <message>
            <source>The file holds {detail}.</source>
            <translation>文件中记有 {detail}。</translation>
        </message>
        <message>
            <source>The file is damaged or cut off ({why}). Download or save it again.</source>
            <translation>文件已损坏或不完整（{why}）。请重新下载或保存。</translation>
        </message>
        <message>
            <source>The file is empty.</source>
            <translation>文件是空的。</translation>
        </message>
        <message>
            <source>The file is empty. Download or save it again.</source>
            <translation>文件是空的。请重新下载或保存。</translation>
        </message>
        <message>
            <source>The file is larger than the limit of {most:,} MB.</source>
            <translation>文件超过了 {most:,} MB 的上限。</translation>
        </message>
        <message>
            <source>The file is not readable as text. Save it as UTF-8 text or CSV.</source>
            <translation>无法按文本读取这个文件。请保存为 UTF-8 文本或 CSV。</translation>
        </message>
        <message>
            <source>The file is read-only.</source>
            <translation>该文件是只读的。</translation>
        </message>
        <message>
            <source>The first bias of the memory's gate.</source>
            <translation>保留记忆的门的初始偏置。</translation>
        </message>
        <message>
            <source>The followed unit's gates</source>
            <translation>所跟踪单元的门</translation>
        </message>
        <message>
            <source>The followed unit's memory</source>
            <translation>所跟踪单元的记忆</translation>
        </message>
        <message>
            <source>The forecast needs the table as it was when the models learnt from it.</source>
            <translation>预测需要模型训练时所用的那份表格。</translation>
        </message>
        <message>
            <source>The forecast overflows at step {step}.</source>
            <translation>预测在第 {step} 步溢出。</translation>
        </message>
        <message>
            <source>The forget gate keeps {forget_gate} of the old value, {old}.</source>
            <translation>遗忘门保留旧值 {old} 的 {forget_gate}。</translation>
        </message>
        <message>
            <source>The forward pass</source>
            <translation>前向传播</translation>
        </message>
        <message>
            <source>The forward pass overflows at step {step}: its values pass 1e308.</source>
            <translation>前向传播在第 {step} 步溢出：数值超过了 1e308。</translation>
        </message>
        <message>
            <source>The function that gives the new state.</source>
            <translation>给出新状态的函数。</translation>
        </message>
        <message>
            <source>The gradient</source>
            <translation>梯度</translation>
        </message>
        <message>
            <source>The gradient is within the limit, so clipping leaves it alone. It never brings a vanished term back.</source>
            <translation>梯度未超过阈值，裁剪不起作用。已经消失的项，裁剪是救不回来的。</translation>
        </message>
        <message>
            <source>The gradient of the loss has come back to {token}. All steps share the same weights, so each step adds one term to their gradient.</source>
            <translation>损失的梯度已经传回到{token}。各步共用同一组权重，所以每一步都给权重的梯度加上一项。</translation>
        </message>
        <message>
            <source>The gradient on its way back along the chain</source>
            <translation>沿链往回传的梯度</translation>
        </message>
        <message>
            <source>The gradient overflows: its values pass 1e308.</source>
            <translation>梯度溢出：数值超过了 1e308。</translation>
        </message>
        <message>
            <source>The gradient travels back</source>
            <translation>梯度往回传</translation>
        </message>
        <message>
            <source>The graph has more than {limit:,} nodes.</source>
            <translation>计算图的节点超过了 {limit:,} 个。</translation>
        </message>
        <message>
            <source>The hidden units in each layer.</source>
            <translation>每层的隐藏单元数。</translation>
        </message>
        <message>
            <source>The input gate lets in {input_gate} of the candidate, {candidate}.</source>
            <translation>输入门写入候选值 {candidate} 的 {input_gate}。</translation>
        </message>
        <message>
            <source>The input gate lets in {input_gate} of the projected input, {candidate}.</source>
            <translation>输入门写入投影后的输入 {candidate} 的 {input_gate}。</translation>
        </message>
        <message>
            <source>The input here goes straight into {detail}, past whatever stood in front of it.</source>
            <translation>这里的输入直接进入 {detail}，跳过了它前面的部分。</translation>
        </message>
        <message>
            <source>The input is</source>
            <translation>输入是</translation>
        </message>
        <message>
            <source>The inputs that the model does not forecast keep their last values.</source>
            <translation>模型不预测的输入保持各自的最后一个值。</translation>
        </message>
        <message>
            <source>The keep gate keeps {update_gate} of the old value, {old}. The update gate is the rest.</source>
            <translation>保留门（即《动手学深度学习》的更新门）保留旧值 {old} 的 {update_gate}，其余比例是 z。</translation>
        </message>
        <message>
            <source>The kind of cell.</source>
            <translation>细胞的种类。</translation>
        </message>
        <message>
            <source>The labels have {count:,} different value(s) in {rows:,} rows. A classifier needs 2 to {most} classes, with several texts in each.</source>
            <translation>{rows:,} 行中的标签有 {count:,} 种取值。分类器需要 2 到 {most} 个类别，且每类有多段文本。</translation>
        </message>
        <message>
            <source>The languages are: {names}.</source>
            <translation>可用的语言：{names}。</translation>
        </message>
        <message>
            <source>The largest norm of a gradient.</source>
            <translation>梯度范数的上限。</translation>
        </message>
        <message>
            <source>The last scene is still being saved. Try again.</source>
            <translation>上一个场景还在保存。请稍后再试。</translation>
        </message>
        <message>
            <source>The last step of a change cannot come before its first.</source>
            <translation>改动的结束步不能早于起始步。</translation>
        </message>
        <message>
            <source>The layer {layer} uses {feature}, which lstmsim cannot run faithfully. Save the model without it.</source>
            <translation>层 {layer} 使用了 {feature}，lstmsim 无法如实运行。请去掉它再保存模型。</translation>
        </message>
        <message>
            <source>The learning rate must be a number above 0.</source>
            <translation>学习率必须是大于 0 的数。</translation>
        </message>
        <message>
            <source>The lecture's sentence</source>
            <translation>课堂上的例句</translation>
        </message>
        <message>
            <source>The length is a whole number from 1 to {limit:,}, not {typed}.</source>
            <translation>长度应为 1 到 {limit:,} 的整数，而不是{typed}。</translation>
        </message>
        <message>
            <source>The lesson is full: it has {most} scenes.</source>
            <translation>这节课已满：已有 {most} 个场景。</translation>
        </message>
        <message>
            <source>The lesson is full: its limit is {most} MB.</source>
            <translation>这节课已满：上限为 {most} MB。</translation>
        </message>
        <message>
            <source>The likeliest next tokens</source>
            <translation>最可能的下一个词元</translation>
        </message>
        <message>
            <source>The longest distance or sequence length to try.</source>
            <translation>要尝试的最大间隔或序列长度。</translation>
        </message>
        <message>
            <source>The look-back window is {steps:,} rows, not {gap:,}: the model fixes it.</source>
            <translation>回看窗口是 {steps:,} 行，而不是 {gap:,} 行：它由模型固定。</translation>
        </message>
        <message>
            <source>The look-back window is {steps:,} rows, not {gap:,}: the series is too short.</source>
            <translation>回看窗口是 {steps:,} 行，而不是 {gap:,} 行：序列太短。</translation>
        </message>
        <message>
            <source>The loss</source>
            <translation>损失</translation>
        </message>
        <message>
            <source>The loss is at {token} itself, so the gradient has no step to travel. Type more words right after {token} to make a long-term dependency.</source>
            <translation>损失就在{token}处，梯度不需要经过任何时间步。在{token}后面多输入几个词，就能构成长期依赖。</translation>
        </message>
        <message>
            <source>The matrices</source>
            <translation>矩阵</translation>
        </message>
        <message>
            <source>The matrix holds</source>
            <translation>矩阵的内容</translation>
        </message>
        <message>
            <source>The model</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>The model does not forecast {columns}: the last known value is repeated.</source>
            <translation>模型不预测 {columns}：沿用最后一个已知值。</translation>
        </message>
        <message>
            <source>The model does not know this token, and reads it as {stand_in}.</source>
            <translation>模型不认识这个词元，把它读作 {stand_in}。</translation>
        </message>
        <message>
            <source>The model forecasts {count:,} steps at once.</source>
            <translation>该模型一次预测 {count:,} 步。</translation>
        </message>
        <message>
            <source>The model has no recurrent layer.</source>
            <translation>模型没有循环层。</translation>
        </message>
        <message>
            <source>The model is not as this scene set it.</source>
            <translation>模型已不是本场景设定的样子。</translation>
        </message>
        <message>
            <source>The model is scored on all of the file, and not trained.</source>
            <translation>模型在整个文件上评估，不会被训练。</translation>
        </message>
        <message>
            <source>The model learns what comes next, in the tokens that it already knows.</source>
            <translation>模型用它已有的词表学习预测接下来的内容。</translation>
        </message>
        <message>
            <source>The model reads only {count:,} steps.</source>
            <translation>模型只读取 {count:,} 步。</translation>
        </message>
        <message>
            <source>The model reads only {length:,} steps, so {count:,} more were cut off.</source>
            <translation>模型只读取 {length:,} 步，其余 {count:,} 步被截断。</translation>
        </message>
        <message>
            <source>The model reads {length:,} steps. Padding makes up {count:,} of them: they count in every number, and are not shown.</source>
            <translation>模型读取 {length:,} 步，其中 {count:,} 步是填充：它们参与所有计算，但不显示。</translation>
        </message>
        <message>
            <source>The model says</source>
            <translation>模型的回答</translation>
        </message>
        <message>
            <source>The model sees (number − offset) / scale.</source>
            <translation>模型看到的是 (数值 − 偏移量) / 尺度。</translation>
        </message>
        <message>
            <source>The model takes some tokens for padding, and skips them as Keras does.</source>
            <translation>模型把一些词元当作填充，并像 Keras 一样跳过它们。</translation>
        </message>
        <message>
            <source>The model takes steps whose input is {detail} for padding.</source>
            <translation>模型把输入为 {detail} 的步当作填充。</translation>
        </message>
        <message>
            <source>The model would overwrite {path}, its own data.</source>
            <translation>模型会覆盖它自己的训练数据 {path}。</translation>
        </message>
        <message>
            <source>The model's prediction</source>
            <translation>模型的预测</translation>
        </message>
        <message>
            <source>The models</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>The models appear here once the data has been read.</source>
            <translation>读入数据后，模型会显示在这里。</translation>
        </message>
        <message>
            <source>The models learn from the earlier rows. The last fifth is the test.</source>
            <translation>模型从较早的行中学习，最后五分之一用作测试。</translation>
        </message>
        <message>
            <source>The models learn what comes next. Characters suit all but very long texts.</source>
            <translation>模型学习预测接下来的内容。除非文本很长，按字符读更合适。</translation>
        </message>
        <message>
            <source>The module's forward computes something that lstmsim cannot reproduce from its layers, such as attention. So lstmsim cannot give the module's prediction.</source>
            <translation>该模块的 forward 中有 lstmsim 无法用它的各层重现的计算（例如注意力），因此 lstmsim 给不出该模块的预测。</translation>
        </message>
        <message>
            <source>The module's own forward gives the same outputs on test inputs.</source>
            <translation>在测试输入上，模块自己的 forward 给出相同的输出。</translation>
        </message>
        <message>
            <source>The more open the forget gate, the more survives 100 steps: {size3} with bias 0, {size2} with bias 1 and {size1} with bias 3.</source>
            <translation>遗忘门开得越大，100 步之后剩下的越多：偏置为 0 时剩 {size3}，为 1 时剩 {size2}，为 3 时剩 {size1}。</translation>
        </message>
        <message>
            <source>The most steps for which its own path keeps half of its memory</source>
            <translation>沿它自身的路径，记忆保留一半以上的最长步数</translation>
        </message>
        <message>
            <source>The name must end in one of {endings}.</source>
            <translation>文件名必须以 {endings} 之一结尾。</translation>
        </message>
        <message>
            <source>The network overflows on this data. Lower its gain, or use shorter sequences.</source>
            <translation>网络在这些数据上溢出了。请减小增益，或使用更短的序列。</translation>
        </message>
        <message>
            <source>The new value is {update_gate} the old one, and the rest is the candidate.</source>
            <translation>新值的 {update_gate} 来自旧值，其余来自候选值。</translation>
        </message>
        <message>
            <source>The new weights, and their loss</source>
            <translation>新的权重及其损失</translation>
        </message>
        <message>
            <source>The newest {count:,}</source>
            <translation>最新的 {count:,} 行</translation>
        </message>
        <message>
            <source>The number of outputs</source>
            <translation>输出个数</translation>
        </message>
        <message>
            <source>The number of symbols</source>
            <translation>符号个数</translation>
        </message>
        <message>
            <source>The number of texts</source>
            <translation>文本的数量</translation>
        </message>
        <message>
            <source>The number of units</source>
            <translation>单元数</translation>
        </message>
        <message>
            <source>The number of updates</source>
            <translation>更新次数</translation>
        </message>
        <message>
            <source>The numbers are still being computed…</source>
            <translation>数值仍在计算中…</translation>
        </message>
        <message>
            <source>The other text</source>
            <translation>另一段文本</translation>
        </message>
        <message>
            <source>The other text ends before step {step}.</source>
            <translation>另一段文本不到 {step} 步就结束了。</translation>
        </message>
        <message>
            <source>The other text is drawn as a dashed line</source>
            <translation>另一段文本用虚线画出</translation>
        </message>
        <message>
            <source>The other text: {problem}</source>
            <translation>另一段文本：{problem}</translation>
        </message>
        <message>
            <source>The output gate shows {output_gate} of what the cell holds.</source>
            <translation>输出门放出细胞所存内容的 {output_gate}。</translation>
        </message>
        <message>
            <source>The output has the units of</source>
            <translation>输出的单位同</translation>
        </message>
        <message>
            <source>The output is</source>
            <translation>输出是</translation>
        </message>
        <message>
            <source>The output layer also reads a weighted sum of earlier states.</source>
            <translation>输出层还会读取此前各状态的加权和。</translation>
        </message>
        <message>
            <source>The output layer overflows at step {step}: its values pass 1e300.</source>
            <translation>输出层在第 {step} 步溢出：数值超过了 1e300。</translation>
        </message>
        <message>
            <source>The output layer reads each direction's final state, so it answers only at the last step.</source>
            <translation>输出层读取各方向的最终状态，所以只在最后一步给出结果。</translation>
        </message>
        <message>
            <source>The output over time</source>
            <translation>输出随时间的变化</translation>
        </message>
        <message>
            <source>The output was printed in part. Print it with .tolist().</source>
            <translation>输出只打印了一部分。请用 .tolist() 打印。</translation>
        </message>
        <message>
            <source>The parallel scan</source>
            <translation>并行扫描</translation>
        </message>
        <message>
            <source>The path of the state</source>
            <translation>状态的轨迹</translation>
        </message>
        <message>
            <source>The picture is on the clipboard.</source>
            <translation>图片已复制到剪贴板。</translation>
        </message>
        <message>
            <source>The prediction comes after stage {last}.</source>
            <translation>第 {last} 阶段之后才有预测。</translation>
        </message>
        <message>
            <source>The prediction may be wrong. The file leaves open these questions, whose answers change it: {questions}. Answer them after the file's name, as in model.pt:{example}, or with assume= in Python.</source>
            <translation>预测可能有误。文件没有回答以下会改变预测的问题：{questions}。请在文件名后回答，如 model.pt:{example}，或在 Python 中使用 assume=。</translation>
        </message>
        <message>
            <source>The race</source>
            <translation>对比训练</translation>
        </message>
        <message>
            <source>The race under way is given up. Those that have ended are kept under Races.</source>
            <translation>已放弃正在进行的那次对比训练。已完成的保留在“对比训练”列表中。</translation>
        </message>
        <message>
            <source>The ranges of the best two overlap, so the seed could decide.</source>
            <translation>最好的两个模型的范围有重叠，所以胜负可能取决于随机种子。</translation>
        </message>
        <message>
            <source>The rate falls to a twentieth by the end.</source>
            <translation>到训练结束时，学习率降为原来的二十分之一。</translation>
        </message>
        <message>
            <source>The reset gate acts</source>
            <translation>重置门作用于</translation>
        </message>
        <message>
            <source>The reset gate lets {reset_gate} of the past into the candidate.</source>
            <translation>重置门让 {reset_gate} 的旧状态参与计算候选值。</translation>
        </message>
        <message>
            <source>The results appear here when the first race has ended.</source>
            <translation>第一次对比训练结束后，结果会显示在这里。</translation>
        </message>
        <message>
            <source>The right value is {right}.</source>
            <translation>正确的值是 {right}。</translation>
        </message>
        <message>
            <source>The rule that moves the weights.</source>
            <translation>更新权重的规则。</translation>
        </message>
        <message>
            <source>The run is still being computed. Try again.</source>
            <translation>运行仍在计算中。请稍后再试。</translation>
        </message>
        <message>
            <source>The running cell’s Z</source>
            <translation>运行中细胞的 Z</translation>
        </message>
        <message>
            <source>The scaler clips its values, which lstmsim does not.</source>
            <translation>此缩放器会截断数值，lstmsim 不支持。</translation>
        </message>
        <message>
            <source>The scaler has {count:,} column(s), but the model has {outputs:,} output(s).</source>
            <translation>缩放器有 {count:,} 列，但模型有 {outputs:,} 个输出。</translation>
        </message>
        <message>
            <source>The scaler has {count:,} column(s), but the model has {width:,} input(s).</source>
            <translation>缩放器有 {count:,} 列，但模型有 {width:,} 个输入。</translation>
        </message>
        <message>
            <source>The scaler was saved before it was fitted.</source>
            <translation>缩放器在拟合之前就被保存了。</translation>
        </message>
        <message>
            <source>The scene was not added. {why}</source>
            <translation>场景未能添加。{why}</translation>
        </message>
        <message>
            <source>The sequence ends before step {step}.</source>
            <translation>序列不到 {step} 步就结束了。</translation>
        </message>
        <message>
            <source>The sequence is empty. Type something for the model to read.</source>
            <translation>序列是空的。请输入一些内容让模型来读。</translation>
        </message>
        <message>
            <source>The sequence is too long: the limit is {limit:,} numbers.</source>
            <translation>序列太长：上限为 {limit:,} 个数。</translation>
        </message>
        <message>
            <source>The sequence is too long: the limit is {limit:,} tokens.</source>
            <translation>序列太长：上限为 {limit:,} 个词元。</translation>
        </message>
        <message>
            <source>The sequences in each update.</source>
            <translation>每次更新所用的序列数。</translation>
        </message>
        <message>
            <source>The series</source>
            <translation>序列</translation>
        </message>
        <message>
            <source>The series has {count} rows, and learning needs at least {fewest}.</source>
            <translation>时间序列有 {count} 行，而训练至少需要 {fewest} 行。</translation>
        </message>
        <message>
            <source>The share of its gates' values that are saturated</source>
            <translation>它的门值中饱和的比例</translation>
        </message>
        <message>
            <source>The share of numbers that training sets to zero after the embedding and each layer.</source>
            <translation>训练时在嵌入层和每一层之后被置零的数所占的比例。</translation>
        </message>
        <message>
            <source>The simplified cell vanishes</source>
            <translation>简化细胞的梯度消失</translation>
        </message>
        <message>
            <source>The simplified cell’s three steps</source>
            <translation>简化细胞的三步</translation>
        </message>
        <message>
            <source>The start of a sentence</source>
            <translation>句子的开头</translation>
        </message>
        <message>
            <source>The start of a story</source>
            <translation>故事的开头</translation>
        </message>
        <message>
            <source>The start of {name} in layer {layer} must be {units} finite numbers, one for each unit.</source>
            <translation>第 {layer} 层 {name} 的初始值必须是 {units} 个有限的数，每个单元一个。</translation>
        </message>
        <message>
            <source>The surface Z, and this run's points on it</source>
            <translation>Z 曲面及本次运行在其上的点</translation>
        </message>
        <message>
            <source>The surface of Z</source>
            <translation>Z 的曲面</translation>
        </message>
        <message>
            <source>The table has no column of numbers.</source>
            <translation>表格中没有数值列。</translation>
        </message>
        <message>
            <source>The table has no rows of data.</source>
            <translation>表格中没有数据行。</translation>
        </message>
        <message>
            <source>The table has not been read. Press “Read the file”.</source>
            <translation>表格尚未读取。请按“读取文件”。</translation>
        </message>
        <message>
            <source>The table holds several series, one for each value of column {name}: {values}.</source>
            <translation>表格中有多个序列，{name}列的每个值对应一个：{values}。</translation>
        </message>
        <message>
            <source>The table is too long to step through: it has {rows:,} rows, and the limit is {limit:,}. Training takes longer ones.</source>
            <translation>表格太长，无法逐步查看：共 {rows:,} 行，上限为 {limit:,} 行。训练可以使用更长的表格。</translation>
        </message>
        <message>
            <source>The table is too long: the limit is {limit:,} rows.</source>
            <translation>表格太长：上限为 {limit:,} 行。</translation>
        </message>
        <message>
            <source>The table is too wide: the limit is {limit:,} columns.</source>
            <translation>表格太宽：上限为 {limit:,} 列。</translation>
        </message>
        <message>
            <source>The target of step {step} must be {count} numbers.</source>
            <translation>第 {step} 步的目标必须是 {count} 个数。</translation>
        </message>
        <message>
            <source>The task</source>
            <translation>题目</translation>
        </message>
        <message>
            <source>The tensor {name} has shape {found}, where {shape} would fit.</source>
            <translation>张量 {name} 的形状是 {found}，应为 {shape}。</translation>
        </message>
        <message>
            <source>The tensor {name} has the wrong shape or type.</source>
            <translation>张量 {name} 的形状或类型不对。</translation>
        </message>
        <message>
            <source>The tensor {name} holds NaN or infinity.</source>
            <translation>张量 {name} 含有 NaN 或无穷大。</translation>
        </message>
        <message>
            <source>The tensor {name} is missing.</source>
            <translation>缺少张量 {name}。</translation>
        </message>
        <message>
            <source>The tensor {name} is there twice.</source>
            <translation>张量 {name} 出现了两次。</translation>
        </message>
        <message>
            <source>The text</source>
            <translation>文本</translation>
        </message>
        <message>
            <source>The text has {count} lines, and learning by lines needs at least {fewest}.</source>
            <translation>文本有 {count} 行，按行学习至少需要 {fewest} 行。</translation>
        </message>
        <message>
            <source>The text has {count} tokens, and learning needs at least {fewest}.</source>
            <translation>文本有 {count} 个词元，而训练至少需要 {fewest} 个。</translation>
        </message>
        <message>
            <source>The text is too long: the limit is {limit:,} characters.</source>
            <translation>文本太长：上限为 {limit:,} 个字符。</translation>
        </message>
        <message>
            <source>The text is too short to tell.</source>
            <translation>文本太短，无法判断。</translation>
        </message>
        <message>
            <source>The text is too short to tell: a unit may match by chance.</source>
            <translation>文本太短，无法判断：单元可能只是碰巧匹配。</translation>
        </message>
        <message>
            <source>The text {text} comes from your data. If the experiment does not include it, that text and any weight update on it are lost.</source>
            <translation>文本{text}来自你的数据。如果实验文件不包含它，这段文本以及在它上面做的权重更新都会丢失。</translation>
        </message>
        <message>
            <source>The text {text} comes from your data. If you include it, whoever gets the lesson can read it. If you do not, the scene leaves out that text and any weight update on it.</source>
            <translation>文本{text}来自你的数据。如果包含它，拿到课程的人都能读到它。如果不包含，场景会略去这段文本以及在它上面做的权重更新。</translation>
        </message>
        <message>
            <source>The time goes back in row {row}, at {text}, and it is not clear whether column {name} gives the rows’ order.</source>
            <translation>时间在第 {row} 行（{text}）倒退，无法确定 {name} 列是否给出各行的顺序。</translation>
        </message>
        <message>
            <source>The tokens are</source>
            <translation>词元是</translation>
        </message>
        <message>
            <source>The tokens with the most influence</source>
            <translation>影响最大的词元</translation>
        </message>
        <message>
            <source>The top layer's hidden states match. There is no prediction to compare.</source>
            <translation>顶层的隐状态一致。没有可比较的预测。</translation>
        </message>
        <message>
            <source>The top row is the newest</source>
            <translation>首行最新</translation>
        </message>
        <message>
            <source>The top row is the oldest</source>
            <translation>首行最早</translation>
        </message>
        <message>
            <source>The unit proposes {candidate} in place of {old}.</source>
            <translation>单元给出候选值 {candidate}，用来取代 {old}。</translation>
        </message>
        <message>
            <source>The untrained models of Gradients read in one direction.</source>
            <translation>梯度视图中的未训练模型只能单向读取。</translation>
        </message>
        <message>
            <source>The update</source>
            <translation>权重更新</translation>
        </message>
        <message>
            <source>The value of a change must be a finite number.</source>
            <translation>改动的值必须是有限的数。</translation>
        </message>
        <message>
            <source>The vocabulary has {count:,} tokens, but the embedding has {rows:,} rows. List one token for each row, padding too, or give each its id in JSON.</source>
            <translation>词表有 {count:,} 个词元，而嵌入层有 {rows:,} 行。请为每一行列出一个词元（包括填充词元），或用 JSON 给出各词元的编号。</translation>
        </message>
        <message>
            <source>The vocabulary holds pieces of words, which only its own tokenizer can cut. Open the model without it, and type token ids.</source>
            <translation>词表里是子词，只有配套的分词器才能切分。请不带词表打开模型，直接输入词元编号。</translation>
        </message>
        <message>
            <source>The vocabulary in the file was not used. {detail}</source>
            <translation>未使用文件中的词表。{detail}</translation>
        </message>
        <message>
            <source>The vocabulary lists {token} twice.</source>
            <translation>{token} 在词表中出现了两次。</translation>
        </message>
        <message>
            <source>The weather</source>
            <translation>天气</translation>
        </message>
        <message>
            <source>The weights are stored as {detail}. They are run here in full precision.</source>
            <translation>权重以 {detail} 格式存储，这里按全精度运行。</translation>
        </message>
        <message>
            <source>The weights of {layer} are missing or do not have the shapes of an LSTM, GRU or RNN.</source>
            <translation>{layer} 的权重缺失，或形状不符合 LSTM、GRU 或 RNN。</translation>
        </message>
        <message>
            <source>The weights were converted from the CuDNN layout.</source>
            <translation>权重已从 CuDNN 格式转换。</translation>
        </message>
        <message>
            <source>The weights {name} point to a file that is not the model's own, and are not read. Save the model again with its weights inside it.</source>
            <translation>权重 {name} 指向不属于这个模型的文件，因此未读取。请重新保存，把权重存入模型文件。</translation>
        </message>
        <message>
            <source>The whole network</source>
            <translation>整个网络</translation>
        </message>
        <message>
            <source>The whole surface</source>
            <translation>整个曲面</translation>
        </message>
        <message>
            <source>The word it spells</source>
            <translation>它会拼的单词</translation>
        </message>
        <message>
            <source>The workbook has these sheets: {names}.</source>
            <translation>工作簿中有这些工作表：{names}。</translation>
        </message>
        <message>
            <source>The workbook is too large: the limit is {limit:,} cells.</source>
            <translation>工作簿太大：上限为 {limit:,} 个单元格。</translation>
        </message>
        <message>
            <source>The {cell}</source>
            <translation>{cell} 模型</translation>
        </message>
        <message>
            <source>The {memory} of all {count:,} units</source>
            <translation>全部 {count:,} 个单元的{memory}</translation>
        </message>
        <message>
            <source>The {sign} in {text} has no partner. For the sign itself, write it twice.</source>
            <translation>{text} 中的 {sign} 没有配对。如需这个符号本身，请连写两次。</translation>
        </message>
        <message>
            <source>Theme</source>
            <translation>主题</translation>
        </message>
        <message>
            <source>Then compute the loss L against the targets y, every δ from the last step back, and the gradient of L by every weight. Take one step of gradient descent at learning rate {rate:g}, and run the new weights forward to find their loss.</source>
            <translation>然后根据目标 y 计算损失 L，从最后一步往回计算每个 δ，并求 L 对每个权重的梯度。以学习率 {rate:g} 做一步梯度下降，再用新权重做前向传播，求出新的损失。</translation>
        </message>
        <message>
            <source>There is no LSTM, GRU or RNN layer in it. It holds: {parts}.</source>
            <translation>文件中没有 LSTM、GRU 或 RNN 层。它包含：{parts}。</translation>
        </message>
        <message>
            <source>There is no card called {name}. The cards are: {names}.</source>
            <translation>没有名为 {name} 的卡片。现有的卡片：{names}。</translation>
        </message>
        <message>
            <source>There is no column {name}. The columns are: {names}.</source>
            <translation>没有 {name} 这一列。现有的列：{names}。</translation>
        </message>
        <message>
            <source>There is no fact called {name}.</source>
            <translation>没有名为 {name} 的数据项。</translation>
        </message>
        <message>
            <source>There is no file or built-in model called {name}. Built in: {names}.</source>
            <translation>没有名为 {name} 的文件或内置模型。内置模型有：{names}。</translation>
        </message>
        <message>
            <source>There is no layer of the kind {kind}.</source>
            <translation>不存在 {kind} 这种层。</translation>
        </message>
        <message>
            <source>There is no number in this. Paste what your model printed.</source>
            <translation>其中没有数字。请粘贴你的模型打印的内容。</translation>
        </message>
        <message>
            <source>There is no other text to copy from.</source>
            <translation>没有可供复制的另一段文本。</translation>
        </message>
        <message>
            <source>There is no such field.</source>
            <translation>没有这个字段。</translation>
        </message>
        <message>
            <source>There is no task called {name}. Choose from: {names}.</source>
            <translation>没有名为 {name} 的任务。可选：{names}。</translation>
        </message>
        <message>
            <source>These choices agree on this sequence, but may differ on a longer or other one.</source>
            <translation>这些选项对当前序列的结果相同，但对更长的或其他序列可能不同。</translation>
        </message>
        <message>
            <source>These models are untrained, so they can only guess. Press Start, and see which of them beats the baseline of {baseline}.</source>
            <translation>这些模型还没有训练，只能乱猜。请按“开始”，看哪些模型能超过 {baseline} 的基线。</translation>
        </message>
        <message>
            <source>These models cut the text into different tokens. Run each alone.</source>
            <translation>这些模型切分出的词元不同。请分别运行。</translation>
        </message>
        <message>
            <source>These results are from another version of the file. Start begins anew.</source>
            <translation>这些结果来自该文件的另一个版本。按“开始”会重新运行。</translation>
        </message>
        <message>
            <source>This archive is not a model. Unpack it, and open the model inside.</source>
            <translation>这个压缩包不是模型。请先解压，再打开其中的模型。</translation>
        </message>
        <message>
            <source>This cell has no recurrent matrix.</source>
            <translation>这种细胞没有循环权重矩阵。</translation>
        </message>
        <message>
            <source>This cell has no {name}.</source>
            <translation>这种细胞没有{name}。</translation>
        </message>
        <message>
            <source>This code loads the file in PyTorch. The file’s metadata holds it too.</source>
            <translation>这段代码用 PyTorch 加载该文件。文件的元数据中也存有这段代码。</translation>
        </message>
        <message>
            <source>This file is not a model that lstmsim saved, so it stays. Choose another name.</source>
            <translation>此文件不是 lstmsim 保存的模型，因此不会被替换。请另选文件名。</translation>
        </message>
        <message>
            <source>This gate alone</source>
            <translation>仅当前这个门</translation>
        </message>
        <message>
            <source>This is not a model that lstmsim reads. It reads {kinds}.</source>
            <translation>lstmsim 无法读取这种模型。支持的格式：{kinds}。</translation>
        </message>
        <message>
            <source>This is not a readable workbook. Save it again, without a password.</source>
            <translation>无法读取这个工作簿。请去掉密码后重新保存。</translation>
        </message>
        <message>
            <source>This is not a regular expression: {reason}</source>
            <translation>这不是正则表达式：{reason}</translation>
        </message>
        <message>
            <source>This is not a whole NumPy array of numbers.</source>
            <translation>这不是完整的 NumPy 数值数组。</translation>
        </message>
        <message>
            <source>This is the bottleneck: all {count:,} digit(s) must now fit in the state of {units:,} units, since the model cannot look back.</source>
            <translation>这里是瓶颈：模型不能回头看，所以 {count:,} 位数字必须全部装进 {units:,} 个单元的状态里。</translation>
        </message>
        <message>
            <source>This looks like a table of texts ({name}) and their labels, not a series of numbers.</source>
            <translation>这看起来是文本（{name}）及其标签的表格，不是数值序列。</translation>
        </message>
        <message>
            <source>This model answers only at the last step.</source>
            <translation>这个模型只在最后一步给出结果。</translation>
        </message>
        <message>
            <source>This model cannot learn by lines. Give it the file as running text.</source>
            <translation>这个模型不能按行学习。请把文件作为连续文本交给它。</translation>
        </message>
        <message>
            <source>This model cannot read this text.</source>
            <translation>此模型无法读取这段文本。</translation>
        </message>
        <message>
            <source>This model computes gates and states, but has no layer that turns them into an answer. So it cannot predict or generate. These can:</source>
            <translation>这个模型会计算门和状态，但没有把它们变成答案的层，所以不能预测或生成。下面这些可以：</translation>
        </message>
        <message>
            <source>This model does not know {share} of the tokens in the data. Train a new model.</source>
            <translation>数据中有 {share} 的词元是这个模型不认识的。请训练一个新模型。</translation>
        </message>
        <message>
            <source>This model does not know {token}. It reads: {known}</source>
            <translation>这个模型不认识 {token}。它能读的有：{known}</translation>
        </message>
        <message>
            <source>This model does not predict the next token, so it cannot learn a text.</source>
            <translation>这个模型不预测下一个词元，因此不能学习文本。</translation>
        </message>
        <message>
            <source>This model does not read and answer as the task {name} needs.</source>
            <translation>这个模型的输入和输出不符合任务 {name} 的要求。</translation>
        </message>
        <message>
            <source>This model has its own way to read text, and takes no vocabulary.</source>
            <translation>这个模型自带读取文本的方式，不能另行指定词表。</translation>
        </message>
        <message>
            <source>This model has no class {label}. Its classes are: {classes}. Name them as the table does, or train a new model.</source>
            <translation>这个模型没有类别 {label}。它的类别是：{classes}。请按表格中的写法给类别命名，或训练一个新模型。</translation>
        </message>
        <message>
            <source>This model has no embedding, so it cannot take a vocabulary of {count:,} tokens.</source>
            <translation>这个模型没有嵌入层，无法使用含 {count:,} 个词元的词表。</translation>
        </message>
        <message>
            <source>This model has no layer {layer}.</source>
            <translation>这个模型没有第 {layer} 层。</translation>
        </message>
        <message>
            <source>This model has no output layer, so it gives no answer to explain.</source>
            <translation>此模型没有输出层，因此没有可解释的答案。</translation>
        </message>
        <message>
            <source>This model has no output layer, so it has no answer to improve.</source>
            <translation>这个模型没有输出层，因此没有可改进的回答。</translation>
        </message>
        <message>
            <source>This model has no output layer, so it predicts nothing.</source>
            <translation>这个模型没有输出层，所以不做预测。</translation>
        </message>
        <message>
            <source>This model has no such weight.</source>
            <translation>这个模型没有这个权重。</translation>
        </message>
        <message>
            <source>This model has no token that it could generate.</source>
            <translation>这个模型没有可以生成的词元。</translation>
        </message>
        <message>
            <source>This model has no unit {unit}.</source>
            <translation>这个模型没有单元 {unit}。</translation>
        </message>
        <message>
            <source>This model has no vocabulary, so it reads token ids, not {word}.</source>
            <translation>这个模型没有词表，所以只能读词元编号，不能读{word}。</translation>
        </message>
        <message>
            <source>This model has no vocabulary. Open it with its tokenizer first.</source>
            <translation>这个模型没有词表。请先连同它的分词器一起打开。</translation>
        </message>
        <message>
            <source>This model has {count:,} classes, not {given:,}. Name each, in the order of its outputs.</source>
            <translation>此模型有 {count:,} 个类别，而不是 {given:,} 个。请按输出的顺序逐一命名。</translation>
        </message>
        <message>
            <source>This model is not a classifier, so it cannot learn labels.</source>
            <translation>这个模型不是分类器，因此不能学习标签。</translation>
        </message>
        <message>
            <source>This model is not known to forecast its own input. If it does, open it with :output=next-value after its name.</source>
            <translation>无法确定这个模型是否预测它自己的输入。如果是，请在名称后加上 :output=next-value 再打开。</translation>
        </message>
        <message>
            <source>This model knows none of: {words}</source>
            <translation>这些词此模型都不认识：{words}</translation>
        </message>
        <message>
            <source>This model knows only classical poems.</source>
            <translation>这个模型只懂古诗。</translation>
        </message>
        <message>
            <source>This model needs a “was” or “were” some words into the sentence.</source>
            <translation>此模型需要句中隔几个词之后出现“was”或“were”。</translation>
        </message>
        <message>
            <source>This model predicts once you answer its questions. These need no answers:</source>
            <translation>回答问题之后，这个模型才会给出预测。以下模型无需回答：</translation>
        </message>
        <message>
            <source>This model predicts once you have answered its questions.</source>
            <translation>回答了关于这个模型的问题之后，它才会给出预测。</translation>
        </message>
        <message>
            <source>This model reads English words, not numbers.</source>
            <translation>这个模型读的是英文单词，不是数字。</translation>
        </message>
        <message>
            <source>This model reads at most {length:,} steps. Insert less filler.</source>
            <translation>此模型最多读取 {length:,} 步。请少插入一些无关词。</translation>
        </message>
        <message>
            <source>This model reads only the first {count:,} tokens.</source>
            <translation>这个模型只读取前 {count:,} 个词元。</translation>
        </message>
        <message>
            <source>This model reads text, and the file holds numbers.</source>
            <translation>这个模型读文本，而文件里是数值。</translation>
        </message>
        <message>
            <source>This model reads tokens, so it cannot learn a series of numbers.</source>
            <translation>这个模型读的是词元，因此不能学习数值序列。</translation>
        </message>
        <message>
            <source>This model reads tokens, so there is nothing to scale.</source>
            <translation>这个模型读的是词元，无需缩放。</translation>
        </message>
        <message>
            <source>This model reads {count} column(s) of a table. Pick {count} of the columns: {names}.</source>
            <translation>这个模型读取表格中的 {count} 列。请从以下各列中选 {count} 列：{names}。</translation>
        </message>
        <message>
            <source>This model reads {count} column(s): {own}. The data has: {given}.</source>
            <translation>这个模型读 {count} 列：{own}。而数据中是：{given}。</translation>
        </message>
        <message>
            <source>This model reads {count} rows, and the series is too short.</source>
            <translation>这个模型一次读 {count} 行，而序列太短。</translation>
        </message>
        <message>
            <source>This model reads {width} number(s) a step, but step {step} has {count}. Write each step like {example}.</source>
            <translation>这个模型每步读 {width} 个数，而第 {step} 步有 {count} 个。每一步请写成 {example} 的形式。</translation>
        </message>
        <message>
            <source>This model reads {width} number(s) a step, so the array needs the shape (steps, {width}) or (sequences, steps, {width}), not {shape}.</source>
            <translation>此模型每步读取 {width} 个数，数组的形状应为 (步数, {width}) 或 (序列数, 步数, {width})，而不是 {shape}。</translation>
        </message>
        <message>
            <source>This model reads {width} numbers a step, and the table has {count}.</source>
            <translation>这个模型每步读 {width} 个数，而表格有 {count} 列。</translation>
        </message>
        <message>
            <source>This model's example</source>
            <translation>这个模型的示例</translation>
        </message>
        <message>
            <source>This model's output is not a class, so there is nothing to name.</source>
            <translation>此模型的输出不是类别，无需命名。</translation>
        </message>
        <message>
            <source>This model's output is not a number, so there is nothing to scale.</source>
            <translation>此模型的输出不是数值，无需缩放。</translation>
        </message>
        <message>
            <source>This model's structure is settled. To assume otherwise, open its original file.</source>
            <translation>这个模型的结构已经确定。如需更改假设，请打开它的原始文件。</translation>
        </message>
        <message>
            <source>This needs a model that forecasts the first of its input columns.</source>
            <translation>这需要一个预测其第一个输入列的模型。</translation>
        </message>
        <message>
            <source>This needs another text. Press P to pin this text, then edit it.</source>
            <translation>需要另一段文本。按 P 把当前文本设为另一段文本，再修改当前文本。</translation>
        </message>
        <message>
            <source>This pattern takes too long. Try a simpler one.</source>
            <translation>这个表达式耗时太长，请换一个简单些的。</translation>
        </message>
        <message>
            <source>This race cannot resume: its data is now read in another way.</source>
            <translation>这次对比训练无法继续：它的数据现在的读取方式不同了。</translation>
        </message>
        <message>
            <source>This race reads {name}. If you include the data, whoever gets the lesson also gets that whole file. If you do not, the scene holds the file’s path and hash, and its race runs only for those who have the file.</source>
            <translation>这次训练读取 {name}。如果包含数据，拿到课程的人也会得到整个文件。如果不包含，场景只保存文件的路径和哈希值，只有拥有该文件的人才能运行这次训练。</translation>
        </message>
        <message>
            <source>This run</source>
            <translation>本次运行</translation>
        </message>
        <message>
            <source>This run is too large to write out (units: {units}, inputs: {inputs}, outputs: {outputs}, steps: {steps}). The most is {most_units} units, {most_ends} inputs or outputs, and {most_steps} steps. Try hello-rnn, or a new model by hand.</source>
            <translation>这次运行太大，无法逐项写出（单元：{units}，输入：{inputs}，输出：{outputs}，步数：{steps}）。上限是 {most_units} 个单元、{most_ends} 个输入或输出、{most_steps} 步。可以试试 hello-rnn，或手动新建模型。</translation>
        </message>
        <message>
            <source>This scene is about another example.</source>
            <translation>本场景讲的是另一个例子。</translation>
        </message>
        <message>
            <source>This scene needs a second sentence. Press P, then edit the text.</source>
            <translation>这个场景需要第二个句子。请按 P，然后修改文本。</translation>
        </message>
        <message>
            <source>This scene needs a sentence with {words}.</source>
            <translation>本场景需要一个含有 {words} 的句子。</translation>
        </message>
        <message>
            <source>This scene plays in another view.</source>
            <translation>这个场景在另一个视图中播放。</translation>
        </message>
        <message>
            <source>This task predicts what comes next, which a bidirectional model would read.</source>
            <translation>这个任务要预测接下来的内容，而双向模型会直接读到它。</translation>
        </message>
        <message>
            <source>This text has nothing to compare: it needs words in brackets.</source>
            <translation>这段文本无从比较：需要有括号里的文字。</translation>
        </message>
        <message>
            <source>This text has nothing to compare: it needs words in quotes, and outside.</source>
            <translation>这段文本无从比较：引号内外都需要有文字。</translation>
        </message>
        <message>
            <source>This time it turns out differently.</source>
            <translation>这一次结果不一样。</translation>
        </message>
        <message>
            <source>This token comes after the loss: no gradient.</source>
            <translation>这个词元在损失之后，没有梯度。</translation>
        </message>
        <message>
            <source>This unit</source>
            <translation>当前单元</translation>
        </message>
        <message>
            <source>This view has no card called {name}. It has: {names}.</source>
            <translation>这个视图没有名为 {name} 的卡片。现有的卡片：{names}。</translation>
        </message>
        <message>
            <source>Time</source>
            <translation>时间</translation>
        </message>
        <message>
            <source>Time order</source>
            <translation>时间顺序</translation>
        </message>
        <message>
            <source>Tint: the {cell}’s gradient at each token</source>
            <translation>底色：{cell} 传到各词元的梯度</translation>
        </message>
        <message>
            <source>Tint: {quantity} of unit {unit} (blue +, orange −)</source>
            <translation>底色：单元 {unit} 的{quantity}（蓝 +，橙 −）</translation>
        </message>
        <message>
            <source>Title</source>
            <translation>标题</translation>
        </message>
        <message>
            <source>To change these, open the original file.</source>
            <translation>如需更改，请打开原始文件。</translation>
        </message>
        <message>
            <source>To forecast {horizon:,} steps at once, the validation tenth of the series needs that many rows in a row, with no missing value. It has {count:,} rows.</source>
            <translation>要一次预测 {horizon:,} 步，序列中用于验证的十分之一必须有这么多连续且没有缺失值的行。它只有 {count:,} 行。</translation>
        </message>
        <message>
            <source>To step</source>
            <translation>结束步</translation>
        </message>
        <message>
            <source>Token ids from 0 to {last:,}, with no vocabulary</source>
            <translation>词元编号 0 到 {last:,}，没有词表</translation>
        </message>
        <message>
            <source>Tokens</source>
            <translation>词元</translation>
        </message>
        <message>
            <source>Too few of the texts differ from each other to keep any for validation.</source>
            <translation>互不相同的文本太少，分不出验证数据。</translation>
        </message>
        <message>
            <source>Too few to tell: under {count} texts were scored for {classes}.</source>
            <translation>样本太少，无法判断：{classes}参与评估的文本不足 {count} 段。</translation>
        </message>
        <message>
            <source>Too small to draw. F enlarges a card.</source>
            <translation>空间不足。按 F 放大卡片。</translation>
        </message>
        <message>
            <source>Train</source>
            <translation>训练</translation>
        </message>
        <message>
            <source>Train a model on it</source>
            <translation>用它训练模型</translation>
        </message>
        <message>
            <source>Train on</source>
            <translation>继续训练</translation>
        </message>
        <message>
            <source>Train on a file</source>
            <translation>用文件训练</translation>
        </message>
        <message>
            <source>Train on your own text or table…</source>
            <translation>用自己的文本或表格训练…</translation>
        </message>
        <message>
            <source>Train this model further…</source>
            <translation>继续训练这个模型…</translation>
        </message>
        <message>
            <source>Train your own</source>
            <translation>自己训练一个</translation>
        </message>
        <message>
            <source>Training has not begun. Press Start, and see what the models learn.</source>
            <translation>训练尚未开始。点击“开始”，看看模型能学到什么。</translation>
        </message>
        <message>
            <source>Training made {updates:,} update(s).</source>
            <translation>训练共更新了 {updates:,} 次。</translation>
        </message>
        <message>
            <source>Training texts</source>
            <translation>训练文本</translation>
        </message>
        <message>
            <source>Tried {count:,} of {all:,} units…</source>
            <translation>已尝试 {count:,} / {all:,} 个单元…</translation>
        </message>
        <message>
            <source>True class</source>
            <translation>真实类别</translation>
        </message>
        <message>
            <source>Truncate backpropagation at</source>
            <translation>截断反向传播的步数</translation>
        </message>
        <message>
            <source>Try it</source>
            <translation>试一试</translation>
        </message>
        <message>
            <source>Try {token}.</source>
            <translation>试试{token}。</translation>
        </message>
        <message>
            <source>Tutorial</source>
            <translation>教程</translation>
        </message>
        <message>
            <source>Twelve digits</source>
            <translation>十二位数字</translation>
        </message>
        <message>
            <source>Two classes are called {name}.</source>
            <translation>有两个类别都叫{name}。</translation>
        </message>
        <message>
            <source>Two quotes</source>
            <translation>两段引语</translation>
        </message>
        <message>
            <source>Two sentences</source>
            <translation>两个句子</translation>
        </message>
        <message>
            <source>Type a name.</source>
            <translation>请输入名称。</translation>
        </message>
        <message>
            <source>Type a regular expression that matches a part of the text.</source>
            <translation>输入一个能匹配部分文本的正则表达式。</translation>
        </message>
        <message>
            <source>Type a sequence</source>
            <translation>输入序列</translation>
        </message>
        <message>
            <source>Type a target</source>
            <translation>输入目标</translation>
        </message>
        <message>
            <source>Type one number, such as 0.5, 50% or 4e-5.</source>
            <translation>请输入一个数，例如 0.5、50% 或 4e-5。</translation>
        </message>
        <message>
            <source>Type to rename it</source>
            <translation>输入即可重命名</translation>
        </message>
        <message>
            <source>Type, Tab to the next, or paste a matrix.</source>
            <translation>直接输入，按 Tab 到下一格，或粘贴矩阵。</translation>
        </message>
        <message>
            <source>Undo</source>
            <translation>撤销</translation>
        </message>
        <message>
            <source>Unit</source>
            <translation>单元</translation>
        </message>
        <message>
            <source>Unit number</source>
            <translation>按单元编号</translation>
        </message>
        <message>
            <source>Unit {unit} has just stored {meaning}, at {token}.</source>
            <translation>单元 {unit} 刚在{token}处存入了{meaning}。</translation>
        </message>
        <message>
            <source>Unit {unit} has no gate to keep its state. At {token} it is computed anew, from {old} to {new}.</source>
            <translation>单元 {unit} 没有门来保留状态。在{token}处，状态被重新计算，从 {old} 变为 {new}。</translation>
        </message>
        <message>
            <source>Unit {unit} reads {token}.</source>
            <translation>单元 {unit} 读入{token}。</translation>
        </message>
        <message>
            <source>Unit {unit} stored {meaning} at {token}, and still holds it {count:,} step(s) later.</source>
            <translation>单元 {unit} 在{token}处存入了{meaning}，{count:,} 步之后仍然记着。</translation>
        </message>
        <message>
            <source>Units</source>
            <translation>单元</translation>
        </message>
        <message>
            <source>Units on show</source>
            <translation>显示的单元</translation>
        </message>
        <message>
            <source>Units over time</source>
            <translation>各单元随时间的变化</translation>
        </message>
        <message>
            <source>Unlike an LSTM's, this memory is squashed at every step: {mixed} becomes {hidden_state}.</source>
            <translation>与 LSTM 不同，这个记忆每一步都被压缩：{mixed} 变成 {hidden_state}。</translation>
        </message>
        <message>
            <source>Unpacked, it passes the limit of {most:,} MB.</source>
            <translation>解压后超过了 {most:,} MB 的上限。</translation>
        </message>
        <message>
            <source>Untrained cells</source>
            <translation>未训练的细胞</translation>
        </message>
        <message>
            <source>Untrained model</source>
            <translation>未训练的模型</translation>
        </message>
        <message>
            <source>Untrained model of your choice…</source>
            <translation>自定义未训练的模型…</translation>
        </message>
        <message>
            <source>Untrained model {number}</source>
            <translation>未训练模型 {number}</translation>
        </message>
        <message>
            <source>Untrained models</source>
            <translation>未训练的模型</translation>
        </message>
        <message>
            <source>Up to</source>
            <translation>上限</translation>
        </message>
        <message>
            <source>Update</source>
            <translation>更新</translation>
        </message>
        <message>
            <source>Update the weights on {text}</source>
            <translation>用 {text} 更新权重</translation>
        </message>
        <message>
            <source>Updates</source>
            <translation>更新次数</translation>
        </message>
        <message>
            <source>Updates to solve the task</source>
            <translation>学会任务所需的更新次数</translation>
        </message>
        <message>
            <source>Use the best checkpoint: update {update:,}</source>
            <translation>使用最佳检查点：第 {update:,} 次更新</translation>
        </message>
        <message>
            <source>Use the example's</source>
            <translation>使用示例自带的</translation>
        </message>
        <message>
            <source>Use the newest checkpoint: update {update:,}</source>
            <translation>使用最新检查点：第 {update:,} 次更新</translation>
        </message>
        <message>
            <source>Use these answers</source>
            <translation>采用这些回答</translation>
        </message>
        <message>
            <source>Use these assumptions</source>
            <translation>采用这些假设</translation>
        </message>
        <message>
            <source>Use {name}</source>
            <translation>使用{name}</translation>
        </message>
        <message>
            <source>Validation accuracy</source>
            <translation>验证准确率</translation>
        </message>
        <message>
            <source>Validation loss</source>
            <translation>验证损失</translation>
        </message>
        <message>
            <source>Validation loss: {scores}.</source>
            <translation>验证损失：{scores}。</translation>
        </message>
        <message>
            <source>Validation texts</source>
            <translation>验证文本</translation>
        </message>
        <message>
            <source>Value</source>
            <translation>数值</translation>
        </message>
        <message>
            <source>View</source>
            <translation>视图</translation>
        </message>
        <message>
            <source>Vocabulary</source>
            <translation>词表</translation>
        </message>
        <message>
            <source>Watch the race. The caption appears when it ends.</source>
            <translation>请看对比训练。训练结束后会显示解说。</translation>
        </message>
        <message>
            <source>Weight</source>
            <translation>权重</translation>
        </message>
        <message>
            <source>Weight gradient</source>
            <translation>权重的梯度</translation>
        </message>
        <message>
            <source>Weight of punctuation and line ends</source>
            <translation>标点和行尾的权重</translation>
        </message>
        <message>
            <source>Weights</source>
            <translation>权重</translation>
        </message>
        <message>
            <source>What a token is. The default is characters, or words for labelled sentences.</source>
            <translation>以什么为词元。默认是字符；带标签的句子默认是单词。</translation>
        </message>
        <message>
            <source>What each adds</source>
            <translation>各自带来的变化</translation>
        </message>
        <message>
            <source>What each step back multiplies the gradient by</source>
            <translation>每往回传一步，梯度乘以多少</translation>
        </message>
        <message>
            <source>What if</source>
            <translation>干预实验</translation>
        </message>
        <message>
            <source>What should it learn from?</source>
            <translation>让它从什么学习？</translation>
        </message>
        <message>
            <source>What the present token attends to</source>
            <translation>当前词元关注的位置</translation>
        </message>
        <message>
            <source>What this view shows</source>
            <translation>当前视图的要点</translation>
        </message>
        <message>
            <source>What to clamp</source>
            <translation>要固定的量</translation>
        </message>
        <message>
            <source>What will the model do now?</source>
            <translation>现在模型会怎么做？</translation>
        </message>
        <message>
            <source>What would you like to do with {name}?</source>
            <translation>要如何处理 {name}？</translation>
        </message>
        <message>
            <source>What-if changes set the {quantity} of unit {unit} to {value}, and that of {count:,} other unit(s) too.</source>
            <translation>改动把单元 {unit} 的{quantity}设为 {value}，另有 {count:,} 个单元也被改动。</translation>
        </message>
        <message>
            <source>Where its weights came from</source>
            <translation>权重从哪里来</translation>
        </message>
        <message>
            <source>Which layers come after the recurrent layers, and in which order?</source>
            <translation>循环层之后有哪些层？顺序如何？</translation>
        </message>
        <message>
            <source>Which model</source>
            <translation>哪个模型</translation>
        </message>
        <message>
            <source>Which model?</source>
            <translation>哪个模型？</translation>
        </message>
        <message>
            <source>Whoever gets the experiment then also gets the text or table that it learnt.</source>
            <translation>拿到实验文件的人也会拿到训练所用的文本或表格。</translation>
        </message>
        <message>
            <source>Whose gradients</source>
            <translation>看谁的梯度</translation>
        </message>
        <message>
            <source>Why an RNN forgets</source>
            <translation>RNN 为什么会遗忘</translation>
        </message>
        <message>
            <source>Why this answer</source>
            <translation>为什么是这个答案</translation>
        </message>
        <message>
            <source>With a label, the models learn to say it. Without, they learn to generate text.</source>
            <translation>有标签时，模型学习说出标签；没有时，学习生成文本。</translation>
        </message>
        <message>
            <source>With forget bias 0 the gates are about half open. With the paths through h, a step back multiplies the LSTM's gradient by about {factor1}. After 100 steps {size1} is left; in the RNN, {size2}.</source>
            <translation>遗忘门偏置为 0 时，门大约开一半。算上经过 h 的旁路，每往回传一步，LSTM 的梯度大约乘以 {factor1}。100 步之后剩 {size1}；RNN 剩 {size2}。</translation>
        </message>
        <message>
            <source>With its recurrent weights three times as large, each step back multiplies the RNN's gradient by about {factor1}. Over 100 steps it grows {size1} times.</source>
            <translation>循环权重放大到三倍后，每往回传一步，RNN 的梯度大约乘以 {factor1}，100 步之后变成 {size1} 倍。</translation>
        </message>
        <message>
            <source>With no target, there is no update.</source>
            <translation>没有目标，因此不做更新。</translation>
        </message>
        <message>
            <source>With the same forget bias of 3, the simplified cell keeps {size1} of its gradient over 100 steps and the LSTM keeps {size2}. The simplified cell's outer tanh shrinks the gradient, and the LSTM's paths through h add to it.</source>
            <translation>遗忘门偏置同为 3，经过 100 步，简化细胞的梯度剩 {size1}，LSTM 剩 {size2}。简化细胞外层的 tanh 使梯度缩小，而 LSTM 经过 h 的旁路使梯度增大。</translation>
        </message>
        <message>
            <source>With this model's scaling the series is about {size:.3g} in size, and a model reads numbers near 1. Open it with its scaler, or train a new model.</source>
            <translation>按这个模型的缩放，序列的大小约为 {size:.3g}，而模型读的是接近 1 的数。请连同它的缩放器一起打开，或训练一个新模型。</translation>
        </message>
        <message>
            <source>With {baseline} in place of {name} ({place}), it would be {without}, not {value}.</source>
            <translation>如果把 {name}（{place}）换成 {baseline}，结果会是 {without}，而不是 {value}。</translation>
        </message>
        <message>
            <source>With {name} the model passes the limit of {limit:,} weights.</source>
            <translation>加上 {name} 后，模型的权重超过了 {limit:,} 个的上限。</translation>
        </message>
        <message>
            <source>Without the changes</source>
            <translation>改动之前</translation>
        </message>
        <message>
            <source>Without {name} ({place}), it would be {without}, not {value}.</source>
            <translation>若去掉{name}（{place}），结果将是 {without}，而不是 {value}。</translation>
        </message>
        <message>
            <source>Words</source>
            <translation>词</translation>
        </message>
        <message>
            <source>Words, from a vocabulary of {count:,}</source>
            <translation>词，词表大小 {count:,}</translation>
        </message>
        <message>
            <source>Worked solution</source>
            <translation>解答过程</translation>
        </message>
        <message>
            <source>Working…</source>
            <translation>正在计算…</translation>
        </message>
        <message>
            <source>Write a lesson…</source>
            <translation>编写课程…</translation>
        </message>
        <message>
            <source>Year first</source>
            <translation>年在前</translation>
        </message>
        <message>
            <source>You answered {given}, but the computed answer is {right}.</source>
            <translation>你的回答是 {given}，但计算出的答案是 {right}。</translation>
        </message>
        <message>
            <source>Your answer</source>
            <translation>你的回答</translation>
        </message>
        <message>
            <source>Your labelled texts</source>
            <translation>你的带标签文本</translation>
        </message>
        <message>
            <source>Your lines</source>
            <translation>你的文本（按行）</translation>
        </message>
        <message>
            <source>Your model's output</source>
            <translation>你的模型的输出</translation>
        </message>
        <message>
            <source>Your models</source>
            <translation>你的模型</translation>
        </message>
        <message>
            <source>Your own lessons</source>
            <translation>你自己的课程</translation>
        </message>
        <message>
            <source>Your races, models or changes have not been saved. Save the experiment first?</source>
            <translation>你的对比训练、模型或改动尚未保存。要先保存实验吗？</translation>
        </message>
        <message>
            <source>Your series</source>
            <translation>你的时间序列</translation>
        </message>
        <message>
            <source>Your text</source>
            <translation>你的文本</translation>
        </message>
        <message>
            <source>Your weight edits are kept as the model {name}.</source>
            <translation>你改过的权重已保留为模型{name}。</translation>
        </message>
        <message>
            <source>Your work is not safe from a crash. {why}</source>
            <translation>若程序崩溃，你的工作将无法恢复。{why}</translation>
        </message>
        <message>
            <source>Z is what a step back multiplies the simplified cell's gradient by</source>
            <translation>Z 是简化细胞的梯度每往回传一步所乘的因子</translation>
        </message>
        <message>
            <source>a computed starting state ({name})</source>
            <translation>计算得到的初始状态（{name}）</translation>
        </message>
        <message>
            <source>a forecast of one input, several steps ahead</source>
            <translation>对一个输入的多步预测</translation>
        </message>
        <message>
            <source>a forecast of the first inputs</source>
            <translation>前几个输入的预测值</translation>
        </message>
        <message>
            <source>a number of steps</source>
            <translation>一个步数</translation>
        </message>
        <message>
            <source>a row is one step, and its blue cells are the steps that it attends to</source>
            <translation>每一行是一步，蓝色格子是这一步关注的位置</translation>
        </message>
        <message>
            <source>a scaler, or offset and scale</source>
            <translation>一个缩放器，或 offset 和 scale</translation>
        </message>
        <message>
            <source>a step with a small share hardly affects the weight update</source>
            <translation>占比小的步对权重更新几乎没有影响</translation>
        </message>
        <message>
            <source>absolute size of {quantity}</source>
            <translation>{quantity} 的绝对大小</translation>
        </message>
        <message>
            <source>accuracy at this length</source>
            <translation>这一长度下的准确率</translation>
        </message>
        <message>
            <source>added {value}</source>
            <translation>加入 {value}</translation>
        </message>
        <message>
            <source>after tanh</source>
            <translation>经过 tanh</translation>
        </message>
        <message>
            <source>after the activation</source>
            <translation>激活函数之后</translation>
        </message>
        <message>
            <source>after the matrix product</source>
            <translation>矩阵乘法之后</translation>
        </message>
        <message>
            <source>after {token}</source>
            <translation>{token}之后</translation>
        </message>
        <message>
            <source>against {value}</source>
            <translation>基线为 {value}</translation>
        </message>
        <message>
            <source>all others</source>
            <translation>其余合计</translation>
        </message>
        <message>
            <source>all others {share}</source>
            <translation>其余合计 {share}</translation>
        </message>
        <message>
            <source>all steps</source>
            <translation>所有时间步</translation>
        </message>
        <message>
            <source>all units</source>
            <translation>所有单元</translation>
        </message>
        <message>
            <source>along the cell state</source>
            <translation>沿细胞状态</translation>
        </message>
        <message>
            <source>amount added</source>
            <translation>写入的量</translation>
        </message>
        <message>
            <source>amount kept</source>
            <translation>保留的量</translation>
        </message>
        <message>
            <source>answers that are wholly right</source>
            <translation>完全正确的答案</translation>
        </message>
        <message>
            <source>any length</source>
            <translation>任意长度</translation>
        </message>
        <message>
            <source>apostrophe</source>
            <translation>撇号</translation>
        </message>
        <message>
            <source>arrows: absolute size; boxes: factor</source>
            <translation>箭头：绝对大小；方框：因子</translation>
        </message>
        <message>
            <source>arrows: size relative to the loss step; boxes: factor</source>
            <translation>箭头：相对于损失处的大小；方框：因子</translation>
        </message>
        <message>
            <source>as {token}</source>
            <translation>读作 {token}</translation>
        </message>
        <message>
            <source>at scene {number} of {count}</source>
            <translation>第 {number} 个场景，共 {count} 个</translation>
        </message>
        <message>
            <source>at the back</source>
            <translation>在末端</translation>
        </message>
        <message>
            <source>at the front</source>
            <translation>在前端</translation>
        </message>
        <message>
            <source>at “{token}”</source>
            <translation>在“{token}”处</translation>
        </message>
        <message>
            <source>attention</source>
            <translation>注意力</translation>
        </message>
        <message>
            <source>attention {share}: a shortcut</source>
            <translation>注意力 {share}：一条捷径</translation>
        </message>
        <message>
            <source>back at update {update:,} of {last:,}</source>
            <translation>回到第 {update:,} / {last:,} 次更新</translation>
        </message>
        <message>
            <source>backpropagation is cut</source>
            <translation>反向传播在此截断</translation>
        </message>
        <message>
            <source>balanced accuracy {share} on {part}</source>
            <translation>{part}上平衡准确率 {share}</translation>
        </message>
        <message>
            <source>baseline</source>
            <translation>基线</translation>
        </message>
        <message>
            <source>baseline accuracy</source>
            <translation>基线准确率</translation>
        </message>
        <message>
            <source>before</source>
            <translation>改动前</translation>
        </message>
        <message>
            <source>before clipping</source>
            <translation>裁剪之前</translation>
        </message>
        <message>
            <source>before the activation</source>
            <translation>激活函数之前</translation>
        </message>
        <message>
            <source>before the matrix product</source>
            <translation>矩阵乘法之前</translation>
        </message>
        <message>
            <source>below: the weighted sum for unit {unit}</source>
            <translation>下方：单元 {unit} 的加权和</translation>
        </message>
        <message>
            <source>best</source>
            <translation>最佳</translation>
        </message>
        <message>
            <source>best matching unit</source>
            <translation>最匹配的单元</translation>
        </message>
        <message>
            <source>better than</source>
            <translation>好于</translation>
        </message>
        <message>
            <source>between</source>
            <translation>两者之间</translation>
        </message>
        <message>
            <source>bias</source>
            <translation>偏置</translation>
        </message>
        <message>
            <source>bias {value}</source>
            <translation>偏置 {value}</translation>
        </message>
        <message>
            <source>bidirectional</source>
            <translation>双向</translation>
        </message>
        <message>
            <source>bigram guess</source>
            <translation>二元语法猜测</translation>
        </message>
        <message>
            <source>both directions</source>
            <translation>双向</translation>
        </message>
        <message>
            <source>bottleneck</source>
            <translation>瓶颈</translation>
        </message>
        <message>
            <source>by hand</source>
            <translation>手动</translation>
        </message>
        <message>
            <source>candidate</source>
            <translation>候选值</translation>
        </message>
        <message>
            <source>cannot read this sequence</source>
            <translation>无法读入这个序列</translation>
        </message>
        <message>
            <source>cell state</source>
            <translation>细胞状态</translation>
        </message>
        <message>
            <source>cell state: the memory</source>
            <translation>细胞状态：记忆</translation>
        </message>
        <message>
            <source>changed</source>
            <translation>有改动</translation>
        </message>
        <message>
            <source>characters</source>
            <translation>字符</translation>
        </message>
        <message>
            <source>chrono</source>
            <translation>Chrono</translation>
        </message>
        <message>
            <source>chrono {steps}</source>
            <translation>Chrono 跨度 {steps}</translation>
        </message>
        <message>
            <source>clamp</source>
            <translation>固定为</translation>
        </message>
        <message>
            <source>clamped</source>
            <translation>已固定</translation>
        </message>
        <message>
            <source>clamped at</source>
            <translation>固定为</translation>
        </message>
        <message>
            <source>clamped by a what-if change</source>
            <translation>被干预实验固定</translation>
        </message>
        <message>
            <source>class {number}</source>
            <translation>类别 {number}</translation>
        </message>
        <message>
            <source>click a gate to see its sum</source>
            <translation>点击一个门，查看它的加权和</translation>
        </message>
        <message>
            <source>click a lesson; Page Down goes on</source>
            <translation>点击一课开始，按 Page Down 继续</translation>
        </message>
        <message>
            <source>click a point to forecast from there</source>
            <translation>点击某一点，从那里开始预测</translation>
        </message>
        <message>
            <source>click a row to follow that unit</source>
            <translation>点击一行即可跟踪该单元</translation>
        </message>
        <message>
            <source>click anywhere to move the cursor</source>
            <translation>点击任意位置移动光标</translation>
        </message>
        <message>
            <source>click one to see why</source>
            <translation>点击一条，看看原因</translation>
        </message>
        <message>
            <source>clip</source>
            <translation>阈值</translation>
        </message>
        <message>
            <source>clip to {limit:g}</source>
            <translation>裁剪到 {limit:g}</translation>
        </message>
        <message>
            <source>clipped</source>
            <translation>裁剪后</translation>
        </message>
        <message>
            <source>colon</source>
            <translation>冒号</translation>
        </message>
        <message>
            <source>columns {columns}, then the other {count:,} as one term</source>
            <translation>第 {columns} 列，其余 {count:,} 项合为一项</translation>
        </message>
        <message>
            <source>comma</source>
            <translation>逗号</translation>
        </message>
        <message>
            <source>commonest class</source>
            <translation>最常见的类别</translation>
        </message>
        <message>
            <source>cut off</source>
            <translation>截断</translation>
        </message>
        <message>
            <source>dashed: the other text</source>
            <translation>虚线：另一段文本</translation>
        </message>
        <message>
            <source>dashed: unknown to it</source>
            <translation>虚线框：模型不认识</translation>
        </message>
        <message>
            <source>dashed: {token}</source>
            <translation>虚线：换成{token}</translation>
        </message>
        <message>
            <source>dead</source>
            <translation>失活</translation>
        </message>
        <message>
            <source>dead ReLUs make the gradient exactly 0 at a distance of {count}</source>
            <translation>失活的 ReLU 使梯度在相距 {count} 步处恰好为 0</translation>
        </message>
        <message>
            <source>default</source>
            <translation>默认</translation>
        </message>
        <message>
            <source>difference from the other text</source>
            <translation>与另一段文本的差距</translation>
        </message>
        <message>
            <source>digits</source>
            <translation>位数</translation>
        </message>
        <message>
            <source>direct path only</source>
            <translation>仅直接通路</translation>
        </message>
        <message>
            <source>distance in steps</source>
            <translation>间隔的步数</translation>
        </message>
        <message>
            <source>distance {gap}</source>
            <translation>间隔 {gap}</translation>
        </message>
        <message>
            <source>diverged after update {update:,}</source>
            <translation>第 {update:,} 次更新后发散</translation>
        </message>
        <message>
            <source>divided by the sum over all {count:,} outputs</source>
            <translation>除以全部 {count:,} 个输出之和</translation>
        </message>
        <message>
            <source>does not fit the other answers</source>
            <translation>与其他回答不符</translation>
        </message>
        <message>
            <source>dots: each unit at each step ({cell})</source>
            <translation>圆点：每一步的每个单元（{cell}）</translation>
        </message>
        <message>
            <source>dropped</source>
            <translation>丢弃</translation>
        </message>
        <message>
            <source>each adds</source>
            <translation>各步加入</translation>
        </message>
        <message>
            <source>each continues the example</source>
            <translation>各模型接着示例生成</translation>
        </message>
        <message>
            <source>each direction's final state</source>
            <translation>各方向的最终状态</translation>
        </message>
        <message>
            <source>each model's first seed</source>
            <translation>各模型的第一个随机种子</translation>
        </message>
        <message>
            <source>each step's term of ∂L/∂W</source>
            <translation>∂L/∂W 中各时间步的项</translation>
        </message>
        <message>
            <source>edited</source>
            <translation>已编辑</translation>
        </message>
        <message>
            <source>embedding</source>
            <translation>嵌入层</translation>
        </message>
        <message>
            <source>embedding, {count:,}</source>
            <translation>嵌入，{count:,} 维</translation>
        </message>
        <message>
            <source>every layer</source>
            <translation>每一层</translation>
        </message>
        <message>
            <source>everyday Chinese</source>
            <translation>日常中文</translation>
        </message>
        <message>
            <source>factor = Z</source>
            <translation>因子 = Z</translation>
        </message>
        <message>
            <source>factor = forget gate + the rest</source>
            <translation>因子 = 遗忘门 + 其余</translation>
        </message>
        <message>
            <source>factor = tanh′ × weight</source>
            <translation>因子 = tanh′ × 权重</translation>
        </message>
        <message>
            <source>fc(h) has no activation before the layer fc, and fc(relu(h)) has ReLU.</source>
            <translation>fc(h) 在 fc 层之前没有激活函数，fc(relu(h)) 则有 ReLU。</translation>
        </message>
        <message>
            <source>fc2(relu(fc1(h))) has ReLU between the dense layers.</source>
            <translation>fc2(relu(fc1(h))) 在两个全连接层之间有 ReLU。</translation>
        </message>
        <message>
            <source>fewer, to save time</source>
            <translation>为节省时间而减少</translation>
        </message>
        <message>
            <source>final accuracy</source>
            <translation>最终准确率</translation>
        </message>
        <message>
            <source>first seed {seed}</source>
            <translation>第一个随机种子 {seed}</translation>
        </message>
        <message>
            <source>followed unit</source>
            <translation>跟踪的单元</translation>
        </message>
        <message>
            <source>forget</source>
            <translation>遗忘门</translation>
        </message>
        <message>
            <source>forget bias {bias}</source>
            <translation>遗忘门偏置 {bias}</translation>
        </message>
        <message>
            <source>forget gate</source>
            <translation>遗忘门</translation>
        </message>
        <message>
            <source>forget gate’s bias</source>
            <translation>遗忘门偏置</translation>
        </message>
        <message>
            <source>from step {step}</source>
            <translation>从第 {step} 步起</translation>
        </message>
        <message>
            <source>from the cell state (peephole)</source>
            <translation>来自细胞状态（窥孔）</translation>
        </message>
        <message>
            <source>from the last step (recurrent part)</source>
            <translation>来自上一步（循环部分）</translation>
        </message>
        <message>
            <source>from the layer below</source>
            <translation>来自下层</translation>
        </message>
        <message>
            <source>from the loss or the layer above</source>
            <translation>来自损失或上层</translation>
        </message>
        <message>
            <source>from the next step</source>
            <translation>来自下一步</translation>
        </message>
        <message>
            <source>from this token (input part)</source>
            <translation>来自当前词元（输入部分）</translation>
        </message>
        <message>
            <source>full stop</source>
            <translation>句号</translation>
        </message>
        <message>
            <source>gain {gain}</source>
            <translation>增益 {gain}</translation>
        </message>
        <message>
            <source>gates</source>
            <translation>门</translation>
        </message>
        <message>
            <source>gradient by the direct path</source>
            <translation>直接通路上的梯度</translation>
        </message>
        <message>
            <source>gradient by the {name} × slope of {function}</source>
            <translation>对{name}的梯度 × {function} 的斜率</translation>
        </message>
        <message>
            <source>gradient norm {size}</source>
            <translation>梯度范数 {size}</translation>
        </message>
        <message>
            <source>gradient that is left</source>
            <translation>剩余的梯度</translation>
        </message>
        <message>
            <source>half-life</source>
            <translation>半衰期</translation>
        </message>
        <message>
            <source>hard sigmoid gates</source>
            <translation>门使用硬 sigmoid</translation>
        </message>
        <message>
            <source>hard sigmoid of Keras 2</source>
            <translation>Keras 2 的硬 sigmoid</translation>
        </message>
        <message>
            <source>hard sigmoid of Keras 3</source>
            <translation>Keras 3 的硬 sigmoid</translation>
        </message>
        <message>
            <source>hidden</source>
            <translation>隐状态</translation>
        </message>
        <message>
            <source>hidden state</source>
            <translation>隐状态</translation>
        </message>
        <message>
            <source>hidden state: what unit {unit} shows</source>
            <translation>隐状态：单元 {unit} 的输出</translation>
        </message>
        <message>
            <source>highest</source>
            <translation>上限</translation>
        </message>
        <message>
            <source>how the gradient reaches one unit's memory at the cursor, in absolute values</source>
            <translation>梯度如何传到光标处一个单元的记忆（未归一化）</translation>
        </message>
        <message>
            <source>hyphen</source>
            <translation>连字符</translation>
        </message>
        <message>
            <source>identity</source>
            <translation>单位矩阵</translation>
        </message>
        <message>
            <source>if the red factors were 1</source>
            <translation>若红色因子都是 1</translation>
        </message>
        <message>
            <source>in the file’s order</source>
            <translation>保持文件中的顺序</translation>
        </message>
        <message>
            <source>influence</source>
            <translation>影响</translation>
        </message>
        <message>
            <source>influence (occlusion) on {target}: blue raises it</source>
            <translation>对{target}的影响（遮挡法）：蓝色词元使它升高</translation>
        </message>
        <message>
            <source>input</source>
            <translation>输入门</translation>
        </message>
        <message>
            <source>input gate</source>
            <translation>输入门</translation>
        </message>
        <message>
            <source>input weight</source>
            <translation>输入权重</translation>
        </message>
        <message>
            <source>input x</source>
            <translation>输入 x</translation>
        </message>
        <message>
            <source>input {name}</source>
            <translation>输入 {name}</translation>
        </message>
        <message>
            <source>input {value}</source>
            <translation>输入门 {value}</translation>
        </message>
        <message>
            <source>inputs</source>
            <translation>输入</translation>
        </message>
        <message>
            <source>inside a quote</source>
            <translation>引号内</translation>
        </message>
        <message>
            <source>it reads both ways, so each answer uses the whole text</source>
            <translation>双向读取，因此每个答案都用到全文</translation>
        </message>
        <message>
            <source>its answer after each token</source>
            <translation>每读一个词元后的答案</translation>
        </message>
        <message>
            <source>its answer if the text ended there</source>
            <translation>文本若在该处结束时的答案</translation>
        </message>
        <message>
            <source>its correlation</source>
            <translation>它的相关系数</translation>
        </message>
        <message>
            <source>its correlation, without the sign</source>
            <translation>相关系数的绝对值</translation>
        </message>
        <message>
            <source>its example</source>
            <translation>自带示例</translation>
        </message>
        <message>
            <source>just before the loss</source>
            <translation>紧挨损失之前</translation>
        </message>
        <message>
            <source>keep</source>
            <translation>保留门</translation>
        </message>
        <message>
            <source>keep bias {bias}</source>
            <translation>保留门偏置 {bias}</translation>
        </message>
        <message>
            <source>keep gate</source>
            <translation>保留门</translation>
        </message>
        <message>
            <source>kept {value}</source>
            <translation>保留 {value}</translation>
        </message>
        <message>
            <source>kind of cell</source>
            <translation>细胞类型</translation>
        </message>
        <message>
            <source>kind of cell ({cell})</source>
            <translation>细胞类型（{cell}）</translation>
        </message>
        <message>
            <source>largest attention weight</source>
            <translation>最大的注意力权重</translation>
        </message>
        <message>
            <source>largest difference between the scan and the loop</source>
            <translation>扫描与循环的最大差别</translation>
        </message>
        <message>
            <source>largest difference of any unit</source>
            <translation>各单元中的最大差距</translation>
        </message>
        <message>
            <source>last</source>
            <translation>最后</translation>
        </message>
        <message>
            <source>last value</source>
            <translation>上一个值</translation>
        </message>
        <message>
            <source>layer {layer}</source>
            <translation>第 {layer} 层</translation>
        </message>
        <message>
            <source>layer {number}</source>
            <translation>第 {number} 层</translation>
        </message>
        <message>
            <source>layers left out: {count}</source>
            <translation>省略了 {count} 层</translation>
        </message>
        <message>
            <source>learning rate</source>
            <translation>学习率</translation>
        </message>
        <message>
            <source>learning rate {rate:g}</source>
            <translation>学习率 {rate:g}</translation>
        </message>
        <message>
            <source>left to right</source>
            <translation>从左向右</translation>
        </message>
        <message>
            <source>likeliest answer</source>
            <translation>最可能的答案</translation>
        </message>
        <message>
            <source>likeliest token</source>
            <translation>最可能的词元</translation>
        </message>
        <message>
            <source>linear AR({order})</source>
            <translation>线性自回归({order})</translation>
        </message>
        <message>
            <source>logits</source>
            <translation>logit 值</translation>
        </message>
        <message>
            <source>loss</source>
            <translation>损失</translation>
        </message>
        <message>
            <source>loss of all steps</source>
            <translation>各步损失之和</translation>
        </message>
        <message>
            <source>loss {before} → {after}</source>
            <translation>损失 {before} → {after}</translation>
        </message>
        <message>
            <source>loss {loss}</source>
            <translation>损失 {loss}</translation>
        </message>
        <message>
            <source>loss: predicting its own best guess, {token}</source>
            <translation>损失：预测它自己的首选{token}</translation>
        </message>
        <message>
            <source>loss: predicting {token}</source>
            <translation>损失：预测{token}</translation>
        </message>
        <message>
            <source>loss: squared error from {value}</source>
            <translation>损失：与 {value} 的平方误差</translation>
        </message>
        <message>
            <source>loss: the sum of the hidden state</source>
            <translation>损失：隐状态之和</translation>
        </message>
        <message>
            <source>loss: ½(y − ŷ)² with y = {value}</source>
            <translation>损失：½(y − ŷ)²，其中 y = {value}</translation>
        </message>
        <message>
            <source>lowest</source>
            <translation>下限</translation>
        </message>
        <message>
            <source>lstmsim cannot open {name}: it is not a kind of file that it reads.</source>
            <translation>lstmsim 无法打开 {name}：不支持这种文件。</translation>
        </message>
        <message>
            <source>lstmsim cannot run padding at the back that only the first layer skips, as in Keras 3.16. To skip it in every layer, add :mask=all-layers to the name.</source>
            <translation>lstmsim 无法运行只被第一层跳过的末端填充（Keras 3.16 的做法）。若要让每一层都跳过，请在名称后加上 :mask=all-layers。</translation>
        </message>
        <message>
            <source>lstmsim cannot run what stands in front of this model's recurrent layer, so it cannot read text. Open it without a vocabulary. Left out: {parts}.</source>
            <translation>lstmsim 无法运行此模型循环层之前的部分，因此它不能读文本。请不带词表打开。已略去：{parts}。</translation>
        </message>
        <message>
            <source>lstmsim is no longer in your applications.</source>
            <translation>lstmsim 已从你的应用程序中移除。</translation>
        </message>
        <message>
            <source>lstmsim is now in your applications, and opens {ending} files.</source>
            <translation>lstmsim 已加入你的应用程序，并会打开 {ending} 文件。</translation>
        </message>
        <message>
            <source>lstmsim stopped with unsaved work: {name}, {time}. Restore it?</source>
            <translation>lstmsim 上次停止时有未保存的工作：{name}，{time}。要恢复吗？</translation>
        </message>
        <message>
            <source>lstmsim {version} shows how an LSTM remembers and why a plain RNN forgets. Every number is computed from the model and the input on screen.

The Chinese translation is model-written.</source>
            <translation>lstmsim {version} 演示 LSTM 如何记忆，以及普通 RNN 为什么会遗忘。每个数都是由屏幕上的模型和输入实际算出的。

中文译文由 AI 模型撰写。</translation>
        </message>
        <message>
            <source>masked</source>
            <translation>已屏蔽</translation>
        </message>
        <message>
            <source>mean error on the test; lower is better</source>
            <translation>测试部分的平均误差，越低越好</translation>
        </message>
        <message>
            <source>mean factor</source>
            <translation>平均因子</translation>
        </message>
        <message>
            <source>mean loss</source>
            <translation>平均损失</translation>
        </message>
        <message>
            <source>mean loss in bits</source>
            <translation>平均损失（比特）</translation>
        </message>
        <message>
            <source>mean squared error</source>
            <translation>均方误差</translation>
        </message>
        <message>
            <source>mean ± standard deviation</source>
            <translation>平均值 ± 标准差</translation>
        </message>
        <message>
            <source>median and 10–90% of {seeds} seeds</source>
            <translation>{seeds} 个种子的中位数和 10–90% 区间</translation>
        </message>
        <message>
            <source>median and range</source>
            <translation>中位数和范围</translation>
        </message>
        <message>
            <source>median and range of {seeds}</source>
            <translation>{seeds}的中位数和范围</translation>
        </message>
        <message>
            <source>minGRU</source>
            <translation>minGRU</translation>
        </message>
        <message>
            <source>model</source>
            <translation>模型</translation>
        </message>
        <message>
            <source>my own values</source>
            <translation>我提供的数值</translation>
        </message>
        <message>
            <source>named classes</source>
            <translation>已命名类别</translation>
        </message>
        <message>
            <source>near 0 (under {limit})</source>
            <translation>接近 0（小于 {limit}）</translation>
        </message>
        <message>
            <source>near 1 (over {limit})</source>
            <translation>接近 1（大于 {limit}）</translation>
        </message>
        <message>
            <source>never</source>
            <translation>不启用</translation>
        </message>
        <message>
            <source>new</source>
            <translation>新的</translation>
        </message>
        <message>
            <source>new line</source>
            <translation>换行</translation>
        </message>
        <message>
            <source>next character</source>
            <translation>下一个字符</translation>
        </message>
        <message>
            <source>next tokens guessed</source>
            <translation>猜中下一个词元的比例</translation>
        </message>
        <message>
            <source>next word</source>
            <translation>下一个词</translation>
        </message>
        <message>
            <source>no</source>
            <translation>否</translation>
        </message>
        <message>
            <source>no activation</source>
            <translation>无激活函数</translation>
        </message>
        <message>
            <source>no better than</source>
            <translation>并不好于</translation>
        </message>
        <message>
            <source>no gate</source>
            <translation>没有门</translation>
        </message>
        <message>
            <source>no input: leave it as it is</source>
            <translation>不对应任何输入：保持原样</translation>
        </message>
        <message>
            <source>no prediction</source>
            <translation>没有预测</translation>
        </message>
        <message>
            <source>no scaling</source>
            <translation>不缩放</translation>
        </message>
        <message>
            <source>no step back carries a gradient</source>
            <translation>没有梯度往回传</translation>
        </message>
        <message>
            <source>no target</source>
            <translation>没有目标</translation>
        </message>
        <message>
            <source>no target follows: the gradient of its output</source>
            <translation>后面没有目标值：显示其输出的梯度</translation>
        </message>
        <message>
            <source>no weights</source>
            <translation>没有权重</translation>
        </message>
        <message>
            <source>none</source>
            <translation>无</translation>
        </message>
        <message>
            <source>none of the choices</source>
            <translation>以上选项都不是</translation>
        </message>
        <message>
            <source>not answered</source>
            <translation>尚未回答</translation>
        </message>
        <message>
            <source>not at all</source>
            <translation>不填充</translation>
        </message>
        <message>
            <source>not solved</source>
            <translation>未学会</translation>
        </message>
        <message>
            <source>not solved at {gaps}</source>
            <translation>在 {gaps} 处未学会</translation>
        </message>
        <message>
            <source>notes beside the table left out</source>
            <translation>已略去表格旁的备注</translation>
        </message>
        <message>
            <source>nothing yet</source>
            <translation>尚无</translation>
        </message>
        <message>
            <source>number of different words</source>
            <translation>不同的词数</translation>
        </message>
        <message>
            <source>number of digits</source>
            <translation>数字的个数</translation>
        </message>
        <message>
            <source>number of steps</source>
            <translation>时间步数</translation>
        </message>
        <message>
            <source>number of tokens known</source>
            <translation>词表大小</translation>
        </message>
        <message>
            <source>number of units</source>
            <translation>单元数</translation>
        </message>
        <message>
            <source>number of updates</source>
            <translation>更新次数</translation>
        </message>
        <message>
            <source>number of weights</source>
            <translation>权重个数</translation>
        </message>
        <message>
            <source>number of words</source>
            <translation>词数</translation>
        </message>
        <message>
            <source>off</source>
            <translation>关</translation>
        </message>
        <message>
            <source>off by {error}</source>
            <translation>误差 {error}</translation>
        </message>
        <message>
            <source>off by {error} on {part}</source>
            <translation>{part}上误差 {error}</translation>
        </message>
        <message>
            <source>on every n · thin: in training · ring: the best</source>
            <translation>所有 n · 细线：训练 · 圆圈：最佳</translation>
        </message>
        <message>
            <source>on {part}</source>
            <translation>在{part}上</translation>
        </message>
        <message>
            <source>one of several classes (softmax)</source>
            <translation>多个类别之一（softmax）</translation>
        </message>
        <message>
            <source>one of {count:,} hidden units</source>
            <translation>共 {count:,} 个隐藏单元</translation>
        </message>
        <message>
            <source>one seed</source>
            <translation>一个种子</translation>
        </message>
        <message>
            <source>one unit reads {inputs}; L is its last output; forget bias {bias:g}; weights 1, but none from h to the output gate</source>
            <translation>一个单元读入 {inputs}；L 是最后的输出；遗忘门偏置 {bias:g}；权重均为 1，但 h 不连到输出门</translation>
        </message>
        <message>
            <source>one unit reads {inputs}; L is its last output; weights 1</source>
            <translation>一个单元读入 {inputs}；L 是它最后的输出；权重均为 1</translation>
        </message>
        <message>
            <source>one-hot input</source>
            <translation>独热输入</translation>
        </message>
        <message>
            <source>one-hot, {count:,}</source>
            <translation>独热，{count:,} 维</translation>
        </message>
        <message>
            <source>only {where}</source>
            <translation>仅限 {where}</translation>
        </message>
        <message>
            <source>open</source>
            <translation>开</translation>
        </message>
        <message>
            <source>open 1</source>
            <translation>开 1</translation>
        </message>
        <message>
            <source>open one to look inside</source>
            <translation>打开一个，看看内部</translation>
        </message>
        <message>
            <source>or type one</source>
            <translation>或自行输入</translation>
        </message>
        <message>
            <source>orthogonal</source>
            <translation>正交矩阵</translation>
        </message>
        <message>
            <source>other text</source>
            <translation>另一段文本</translation>
        </message>
        <message>
            <source>outer pairs closed rightly</source>
            <translation>最外层正确闭合的比例</translation>
        </message>
        <message>
            <source>output</source>
            <translation>输出门</translation>
        </message>
        <message>
            <source>output gate</source>
            <translation>输出门</translation>
        </message>
        <message>
            <source>output layer</source>
            <translation>输出层</translation>
        </message>
        <message>
            <source>output {index}</source>
            <translation>输出 {index}</translation>
        </message>
        <message>
            <source>output {value}</source>
            <translation>输出 {value}</translation>
        </message>
        <message>
            <source>output ŷ</source>
            <translation>输出 ŷ</translation>
        </message>
        <message>
            <source>outside a quote</source>
            <translation>引号外</translation>
        </message>
        <message>
            <source>over steps 1 to {last:,}</source>
            <translation>第 1 至 {last:,} 步</translation>
        </message>
        <message>
            <source>padding</source>
            <translation>填充</translation>
        </message>
        <message>
            <source>pale lines show the original</source>
            <translation>浅色线是改动前</translation>
        </message>
        <message>
            <source>past the keep gate</source>
            <translation>经保留门直通</translation>
        </message>
        <message>
            <source>peephole weight</source>
            <translation>窥孔权重</translation>
        </message>
        <message>
            <source>perplexity</source>
            <translation>困惑度</translation>
        </message>
        <message>
            <source>perplexity {perplexity} on {part}</source>
            <translation>{part}上困惑度 {perplexity}</translation>
        </message>
        <message>
            <source>plain numbers</source>
            <translation>普通数值</translation>
        </message>
        <message>
            <source>plural</source>
            <translation>复数</translation>
        </message>
        <message>
            <source>press Play or ← to send it back</source>
            <translation>按“播放”或 ← 让它往回传</translation>
        </message>
        <message>
            <source>press R to tint the whole text</source>
            <translation>按 R 给全文着色</translation>
        </message>
        <message>
            <source>previous cell state</source>
            <translation>上一步的细胞状态</translation>
        </message>
        <message>
            <source>previous hidden state</source>
            <translation>上一步的隐状态</translation>
        </message>
        <message>
            <source>principal component {n}: {share} of the variance</source>
            <translation>第 {n} 主成分：占方差的 {share}</translation>
        </message>
        <message>
            <source>probabilities (sigmoid)</source>
            <translation>概率（sigmoid）</translation>
        </message>
        <message>
            <source>probability of the likeliest answer</source>
            <translation>最可能答案的概率</translation>
        </message>
        <message>
            <source>probability of the likeliest token</source>
            <translation>最可能词元的概率</translation>
        </message>
        <message>
            <source>probability of the right answer</source>
            <translation>正确答案的概率</translation>
        </message>
        <message>
            <source>probability − target</source>
            <translation>概率 − 目标</translation>
        </message>
        <message>
            <source>product back to {token}</source>
            <translation>连乘到{token}</translation>
        </message>
        <message>
            <source>product of the gates</source>
            <translation>门的连乘积</translation>
        </message>
        <message>
            <source>quantised weights</source>
            <translation>量化的权重</translation>
        </message>
        <message>
            <source>quote mark</source>
            <translation>引号</translation>
        </message>
        <message>
            <source>race {next} of {planned} · update {update:,}</source>
            <translation>第 {next}/{planned} 次 · 第 {update:,} 次更新</translation>
        </message>
        <message>
            <source>random input, loss Σh</source>
            <translation>随机输入，损失为 Σh</translation>
        </message>
        <message>
            <source>range</source>
            <translation>变化幅度</translation>
        </message>
        <message>
            <source>rate</source>
            <translation>学习率</translation>
        </message>
        <message>
            <source>rate {rate}</source>
            <translation>学习率 {rate}</translation>
        </message>
        <message>
            <source>reach</source>
            <translation>回传距离</translation>
        </message>
        <message>
            <source>reaches {token}</source>
            <translation>传到{token}</translation>
        </message>
        <message>
            <source>reading from right to left first</source>
            <translation>先从右向左读</translation>
        </message>
        <message>
            <source>reads</source>
            <translation>读入</translation>
        </message>
        <message>
            <source>recurrent bias</source>
            <translation>循环偏置</translation>
        </message>
        <message>
            <source>recurrent gain</source>
            <translation>循环增益</translation>
        </message>
        <message>
            <source>recurrent weight</source>
            <translation>循环权重</translation>
        </message>
        <message>
            <source>reset</source>
            <translation>重置门</translation>
        </message>
        <message>
            <source>reset gate</source>
            <translation>重置门</translation>
        </message>
        <message>
            <source>reset gate before the matrix product</source>
            <translation>重置门在矩阵乘法之前</translation>
        </message>
        <message>
            <source>result</source>
            <translation>结果</translation>
        </message>
        <message>
            <source>reversed, as the file is newest first</source>
            <translation>文件中最新的在前，已倒序</translation>
        </message>
        <message>
            <source>reversing digits</source>
            <translation>数字倒序</translation>
        </message>
        <message>
            <source>right answer</source>
            <translation>正确答案</translation>
        </message>
        <message>
            <source>right answers</source>
            <translation>答对的比例</translation>
        </message>
        <message>
            <source>right labels</source>
            <translation>答对的标签</translation>
        </message>
        <message>
            <source>right to left</source>
            <translation>从右向左</translation>
        </message>
        <message>
            <source>round {number}</source>
            <translation>第 {number} 轮</translation>
        </message>
        <message>
            <source>rounds of the parallel scan</source>
            <translation>并行扫描的轮数</translation>
        </message>
        <message>
            <source>row {row}, step {step}</source>
            <translation>第 {row} 行，第 {step} 步</translation>
        </message>
        <message>
            <source>s is the cell's memory</source>
            <translation>s 是细胞的记忆</translation>
        </message>
        <message>
            <source>saturated</source>
            <translation>饱和</translation>
        </message>
        <message>
            <source>scaled</source>
            <translation>已缩放</translation>
        </message>
        <message>
            <source>scene {number}</source>
            <translation>场景 {number}</translation>
        </message>
        <message>
            <source>seed {seed}</source>
            <translation>随机种子 {seed}</translation>
        </message>
        <message>
            <source>semicolon</source>
            <translation>分号</translation>
        </message>
        <message>
            <source>sequence length {gap}</source>
            <translation>序列长度 {gap}</translation>
        </message>
        <message>
            <source>sequences right after their first “b”</source>
            <translation>第一个“b”之后全对的序列</translation>
        </message>
        <message>
            <source>series</source>
            <translation>序列</translation>
        </message>
        <message>
            <source>set by design</source>
            <translation>按设计设定</translation>
        </message>
        <message>
            <source>share in between</source>
            <translation>居中的比例</translation>
        </message>
        <message>
            <source>share near 0</source>
            <translation>接近 0 的比例</translation>
        </message>
        <message>
            <source>share near 1</source>
            <translation>接近 1 的比例</translation>
        </message>
        <message>
            <source>share of the far half</source>
            <translation>较远一半所占比例</translation>
        </message>
        <message>
            <source>share of the shaded half</source>
            <translation>阴影部分的占比</translation>
        </message>
        <message>
            <source>share replaced</source>
            <translation>被替换的比例</translation>
        </message>
        <message>
            <source>short distances first</source>
            <translation>先学短间隔</translation>
        </message>
        <message>
            <source>shut</source>
            <translation>关</translation>
        </message>
        <message>
            <source>shut 0</source>
            <translation>关 0</translation>
        </message>
        <message>
            <source>sigmoid</source>
            <translation>sigmoid</translation>
        </message>
        <message>
            <source>singular</source>
            <translation>单数</translation>
        </message>
        <message>
            <source>singular or plural?</source>
            <translation>单数还是复数？</translation>
        </message>
        <message>
            <source>size of the input vector</source>
            <translation>输入向量的维数</translation>
        </message>
        <message>
            <source>size of the weights’ gradient</source>
            <translation>权重梯度的大小</translation>
        </message>
        <message>
            <source>size of {quantity}, relative to the loss step</source>
            <translation>{quantity} 相对于损失处的大小</translation>
        </message>
        <message>
            <source>skipped as titles, totals or notes: row {rows}</source>
            <translation>作为标题、合计或注释跳过：第 {rows} 行</translation>
        </message>
        <message>
            <source>solved it at update {update:,}</source>
            <translation>第 {update:,} 次更新时学会</translation>
        </message>
        <message>
            <source>sorted by {name}</source>
            <translation>已按{name}排序</translation>
        </message>
        <message>
            <source>space</source>
            <translation>空格</translation>
        </message>
        <message>
            <source>squared error</source>
            <translation>平方误差</translation>
        </message>
        <message>
            <source>squashed cell state</source>
            <translation>压缩后的细胞状态</translation>
        </message>
        <message>
            <source>start</source>
            <translation>初始</translation>
        </message>
        <message>
            <source>start state</source>
            <translation>初始状态</translation>
        </message>
        <message>
            <source>start value</source>
            <translation>初始值</translation>
        </message>
        <message>
            <source>step</source>
            <translation>时间步</translation>
        </message>
        <message>
            <source>step number</source>
            <translation>第几步</translation>
        </message>
        <message>
            <source>step that it attends to most</source>
            <translation>最受关注的时间步</translation>
        </message>
        <message>
            <source>step {step:,} of {last:,}</source>
            <translation>第 {step:,} / {last:,} 步</translation>
        </message>
        <message>
            <source>step {step}</source>
            <translation>第 {step} 步</translation>
        </message>
        <message>
            <source>step {step}, {token}</source>
            <translation>第 {step} 步，{token}</translation>
        </message>
        <message>
            <source>steps ahead</source>
            <translation>预测步长</translation>
        </message>
        <message>
            <source>steps back</source>
            <translation>回传的步数</translation>
        </message>
        <message>
            <source>steps that the gradient reaches</source>
            <translation>梯度能传到的步数</translation>
        </message>
        <message>
            <source>steps {first:,} to {last:,}</source>
            <translation>第 {first:,} 到 {last:,} 步</translation>
        </message>
        <message>
            <source>steps {first}–{last}</source>
            <translation>第 {first}–{last} 步</translation>
        </message>
        <message>
            <source>steps {steps}</source>
            <translation>第 {steps} 步</translation>
        </message>
        <message>
            <source>steps {steps}, then the others as one term</source>
            <translation>第 {steps} 步，其余各步合为一项</translation>
        </message>
        <message>
            <source>subject</source>
            <translation>主语</translation>
        </message>
        <message>
            <source>such as 30</source>
            <translation>例如 30</translation>
        </message>
        <message>
            <source>sum</source>
            <translation>求和</translation>
        </message>
        <message>
            <source>sum L = {loss}</source>
            <translation>总和 L = {loss}</translation>
        </message>
        <message>
            <source>sum if the factors were 1</source>
            <translation>因子全为 1 时的和</translation>
        </message>
        <message>
            <source>sum of the terms</source>
            <translation>各项之和</translation>
        </message>
        <message>
            <source>sums within 0.1</source>
            <translation>和的误差在 0.1 以内的比例</translation>
        </message>
        <message>
            <source>surprisal: the stronger the colour, the less it expected that token</source>
            <translation>意外度：颜色越浓，模型越没料到这个词元</translation>
        </message>
        <message>
            <source>tab</source>
            <translation>制表符</translation>
        </message>
        <message>
            <source>target {token}</source>
            <translation>目标 {token}</translation>
        </message>
        <message>
            <source>targets</source>
            <translation>目标</translation>
        </message>
        <message>
            <source>task solved</source>
            <translation>是否学会</translation>
        </message>
        <message>
            <source>temperature</source>
            <translation>温度</translation>
        </message>
        <message>
            <source>term of step 1</source>
            <translation>第 1 步的项</translation>
        </message>
        <message>
            <source>term of step 3</source>
            <translation>第 3 步的项</translation>
        </message>
        <message>
            <source>that follows</source>
            <translation>看它是否跟随</translation>
        </message>
        <message>
            <source>the cell state (or else the hidden state)</source>
            <translation>细胞状态（没有则取隐状态）</translation>
        </message>
        <message>
            <source>the column of {token}</source>
            <translation>{token}所在的列</translation>
        </message>
        <message>
            <source>the digit that is due</source>
            <translation>该输出的那位数字</translation>
        </message>
        <message>
            <source>the file's {names}</source>
            <translation>文件中的 {names}</translation>
        </message>
        <message>
            <source>the first layer only</source>
            <translation>仅第一层</translation>
        </message>
        <message>
            <source>the first marked value</source>
            <translation>第一个带标记的值</translation>
        </message>
        <message>
            <source>the first step</source>
            <translation>第一步</translation>
        </message>
        <message>
            <source>the first token</source>
            <translation>第一个词元</translation>
        </message>
        <message>
            <source>the forward pass overflows at step {count}, so its loss is Σh a step earlier</source>
            <translation>前向传播在第 {count} 步溢出，所以损失取前一步的 Σh</translation>
        </message>
        <message>
            <source>the gradient is 0 at a distance of {count}, with what-if changes</source>
            <translation>在干预实验中，梯度在相距 {count} 步处为 0</translation>
        </message>
        <message>
            <source>the gradient is 0, or too small to compute, at a distance of {count}</source>
            <translation>梯度在相距 {count} 步处为 0，或小到无法计算</translation>
        </message>
        <message>
            <source>the hidden state</source>
            <translation>隐状态</translation>
        </message>
        <message>
            <source>the input</source>
            <translation>输入</translation>
        </message>
        <message>
            <source>the input is so large that it saturates the cell, so it needs scaling</source>
            <translation>输入太大，使细胞饱和，需要先缩放</translation>
        </message>
        <message>
            <source>the largest so far, from step {step}</source>
            <translation>迄今最大值，来自第 {step} 步</translation>
        </message>
        <message>
            <source>the last mark, or else the first</source>
            <translation>上一个标点，否则取第一个</translation>
        </message>
        <message>
            <source>the last step</source>
            <translation>最后一步</translation>
        </message>
        <message>
            <source>the likeliest</source>
            <translation>最可能的</translation>
        </message>
        <message>
            <source>the loop</source>
            <translation>逐步循环</translation>
        </message>
        <message>
            <source>the maximum over time</source>
            <translation>各步的最大值</translation>
        </message>
        <message>
            <source>the mean of all {count:,}</source>
            <translation>全部 {count:,} 个数的均值</translation>
        </message>
        <message>
            <source>the mean of this sequence</source>
            <translation>这个序列的均值</translation>
        </message>
        <message>
            <source>the mean over time</source>
            <translation>各步的平均值</translation>
        </message>
        <message>
            <source>the next token (softmax)</source>
            <translation>下一个词元（softmax）</translation>
        </message>
        <message>
            <source>the numbers of unit {unit}</source>
            <translation>单元 {unit} 的数值</translation>
        </message>
        <message>
            <source>the offset of the scaling</source>
            <translation>缩放的偏移量</translation>
        </message>
        <message>
            <source>the only hidden unit</source>
            <translation>唯一的隐藏单元</translation>
        </message>
        <message>
            <source>the opening quote, or else the first</source>
            <translation>前引号，否则取第一个</translation>
        </message>
        <message>
            <source>the other products are 0</source>
            <translation>其余乘积为 0</translation>
        </message>
        <message>
            <source>the present state, unchanged</source>
            <translation>当前状态，保持不变</translation>
        </message>
        <message>
            <source>the run follows as you type</source>
            <translation>边输入边运行</translation>
        </message>
        <message>
            <source>the same matrices at every step</source>
            <translation>每一步都用同样的矩阵</translation>
        </message>
        <message>
            <source>the subject, or else the first</source>
            <translation>主语，没有则取第一个</translation>
        </message>
        <message>
            <source>the sum over {count:,} steps</source>
            <translation>{count:,} 步之和</translation>
        </message>
        <message>
            <source>the test</source>
            <translation>测试集</translation>
        </message>
        <message>
            <source>the training mean</source>
            <translation>训练数据的均值</translation>
        </message>
        <message>
            <source>the wheel zooms</source>
            <translation>滚轮缩放</translation>
        </message>
        <message>
            <source>the {mark}</source>
            <translation>{mark}</translation>
        </message>
        <message>
            <source>their sum, ∂L/∂w</source>
            <translation>总和 ∂L/∂w</translation>
        </message>
        <message>
            <source>this layer starts reading at step {count}, so move the loss to an earlier one</source>
            <translation>这一层从第 {count} 步开始读，请把损失移到更早的时间步</translation>
        </message>
        <message>
            <source>this model</source>
            <translation>此模型</translation>
        </message>
        <message>
            <source>through the forget gate and the outer tanh</source>
            <translation>经遗忘门和外层 tanh</translation>
        </message>
        <message>
            <source>through the gates and the candidate</source>
            <translation>经各个门和候选值</translation>
        </message>
        <message>
            <source>through the other units</source>
            <translation>经其他单元</translation>
        </message>
        <message>
            <source>through the output</source>
            <translation>经输出</translation>
        </message>
        <message>
            <source>through the peepholes</source>
            <translation>经过窥孔</translation>
        </message>
        <message>
            <source>through the unit itself</source>
            <translation>经单元自身</translation>
        </message>
        <message>
            <source>ticks: before the changes</source>
            <translation>刻线：改动前</translation>
        </message>
        <message>
            <source>time</source>
            <translation>时间</translation>
        </message>
        <message>
            <source>to mean 0 and deviation 1</source>
            <translation>缩放到均值 0、标准差 1</translation>
        </message>
        <message>
            <source>to memory, relative to the loss step</source>
            <translation>对记忆求导，相对于损失处</translation>
        </message>
        <message>
            <source>to the range 0 to 1</source>
            <translation>缩放到 0 至 1</translation>
        </message>
        <message>
            <source>to the range −1 to 1</source>
            <translation>缩放到 −1 至 1</translation>
        </message>
        <message>
            <source>token</source>
            <translation>词元</translation>
        </message>
        <message>
            <source>token read</source>
            <translation>读到的词元</translation>
        </message>
        <message>
            <source>tokens, as one-hot vectors</source>
            <translation>词元的独热向量</translation>
        </message>
        <message>
            <source>trained further</source>
            <translation>继续训练</translation>
        </message>
        <message>
            <source>training {loss}</source>
            <translation>训练 {loss}</translation>
        </message>
        <message>
            <source>truth</source>
            <translation>真实值</translation>
        </message>
        <message>
            <source>two directions of different kinds</source>
            <translation>两个方向的类型不同</translation>
        </message>
        <message>
            <source>two directions on a reversed sequence</source>
            <translation>反转序列上的双向结构</translation>
        </message>
        <message>
            <source>type over any weight</source>
            <translation>点击任一权重即可改写</translation>
        </message>
        <message>
            <source>unchanged</source>
            <translation>改动前</translation>
        </message>
        <message>
            <source>unclipped</source>
            <translation>裁剪前</translation>
        </message>
        <message>
            <source>underlined: generated by the model</source>
            <translation>下划线：模型生成的</translation>
        </message>
        <message>
            <source>unit</source>
            <translation>单元</translation>
        </message>
        <message>
            <source>unit {unit}</source>
            <translation>单元 {unit}</translation>
        </message>
        <message>
            <source>unit {unit}, step {step}</source>
            <translation>单元 {unit}，第 {step} 步</translation>
        </message>
        <message>
            <source>unit {unit}; a coloured box holds the final state</source>
            <translation>单元 {unit}；有颜色的方框里已是最终的状态</translation>
        </message>
        <message>
            <source>unknown</source>
            <translation>未知</translation>
        </message>
        <message>
            <source>unknown plural</source>
            <translation>未知复数</translation>
        </message>
        <message>
            <source>untitled</source>
            <translation>未命名</translation>
        </message>
        <message>
            <source>untrained</source>
            <translation>未训练</translation>
        </message>
        <message>
            <source>update that solved it</source>
            <translation>学会时的更新次数</translation>
        </message>
        <message>
            <source>update {update:,}</source>
            <translation>第 {update:,} 次更新</translation>
        </message>
        <message>
            <source>update {update:,} of {last:,}</source>
            <translation>第 {update:,} / {last:,} 次更新</translation>
        </message>
        <message>
            <source>update {update:,} of {last:,} · {minutes}:{seconds:02} left</source>
            <translation>第 {update:,} / {last:,} 次更新 · 还剩 {minutes}:{seconds:02}</translation>
        </message>
        <message>
            <source>update {value}</source>
            <translation>替换 {value}</translation>
        </message>
        <message>
            <source>updates</source>
            <translation>更新次数</translation>
        </message>
        <message>
            <source>validation data</source>
            <translation>验证数据</translation>
        </message>
        <message>
            <source>validation · thin: training · ring: the best</source>
            <translation>验证 · 细线：训练 · 圆圈：最佳</translation>
        </message>
        <message>
            <source>values within 0.1</source>
            <translation>误差在 0.1 以内的比例</translation>
        </message>
        <message>
            <source>variance</source>
            <translation>方差</translation>
        </message>
        <message>
            <source>vocabulary</source>
            <translation>含词表</translation>
        </message>
        <message>
            <source>was / were</source>
            <translation>was / were</translation>
        </message>
        <message>
            <source>weight {entry}, step {step}</source>
            <translation>权重 {entry}，第 {step} 步</translation>
        </message>
        <message>
            <source>weighted sum</source>
            <translation>加权和</translation>
        </message>
        <message>
            <source>what happened</source>
            <translation>实际值</translation>
        </message>
        <message>
            <source>wholly right, of {tries} answers for each length; the labels are for {length} digits</source>
            <translation>完全正确的比例，每种长度 {tries} 个答案；标签是 {length} 位时的值</translation>
        </message>
        <message>
            <source>winner</source>
            <translation>胜者</translation>
        </message>
        <message>
            <source>with a start state</source>
            <translation>带初始状态</translation>
        </message>
        <message>
            <source>words</source>
            <translation>词</translation>
        </message>
        <message>
            <source>words, cut as Keras does</source>
            <translation>词，按 Keras 的方式切分</translation>
        </message>
        <message>
            <source>x, the argument of tanh</source>
            <translation>x：tanh 的自变量</translation>
        </message>
        <message>
            <source>y, the forget gate's preactivation</source>
            <translation>y：遗忘门的预激活值</translation>
        </message>
        <message>
            <source>yes</source>
            <translation>是</translation>
        </message>
        <message>
            <source>zeros</source>
            <translation>全零</translation>
        </message>
        <message>
            <source>{bits:.2f} bits a token on {part} · perplexity {perplexity}</source>
            <translation>{part}上每个词元 {bits:.2f} 比特 · 困惑度 {perplexity}</translation>
        </message>
        <message>
            <source>{bits:.2f} bits a token · perplexity {perplexity}</source>
            <translation>每个词元 {bits:.2f} 比特 · 困惑度 {perplexity}</translation>
        </message>
        <message>
            <source>{cell}, {design}; first seed</source>
            <translation>{cell}，{design}；第一个种子</translation>
        </message>
        <message>
            <source>{cell}: 1 unit</source>
            <translation>{cell}：1 个单元</translation>
        </message>
        <message>
            <source>{cell}: {units} units</source>
            <translation>{cell}：{units} 个单元</translation>
        </message>
        <message>
            <source>{claim} compares nothing. Use one of: {signs}</source>
            <translation>{claim} 中没有比较。请使用以下符号之一：{signs}</translation>
        </message>
        <message>
            <source>{code} in {name} read as missing</source>
            <translation>{name} 列的 {code} 已读作缺失值</translation>
        </message>
        <message>
            <source>{column}, one step ahead; mean errors over the test</source>
            <translation>{column}，提前一步；测试部分的平均误差</translation>
        </message>
        <message>
            <source>{count:,} jump(s) in time, read as single steps</source>
            <translation>时间有 {count:,} 处跳跃，各按一步读取</translation>
        </message>
        <message>
            <source>{count:,} left out, with no word that the model knows</source>
            <translation>{count:,} 条因没有模型认识的词而被略去</translation>
        </message>
        <message>
            <source>{count:,} missing value(s) filled</source>
            <translation>填补了 {count:,} 个缺失值</translation>
        </message>
        <message>
            <source>{count:,} more steps</source>
            <translation>另有 {count:,} 步</translation>
        </message>
        <message>
            <source>{count:,} names in order, parted by commas</source>
            <translation>按顺序写 {count:,} 个名称，用逗号分隔</translation>
        </message>
        <message>
            <source>{count:,} older row(s) left out</source>
            <translation>略去较早的 {count:,} 行</translation>
        </message>
        <message>
            <source>{count:,} parameters</source>
            <translation>{count:,} 个参数</translation>
        </message>
        <message>
            <source>{count:,} repeated time(s)</source>
            <translation>{count:,} 个重复的时间</translation>
        </message>
        <message>
            <source>{count:,} row(s)</source>
            <translation>{count:,} 行</translation>
        </message>
        <message>
            <source>{count:,} row(s) with missing values dropped</source>
            <translation>丢弃了 {count:,} 个有缺失值的行</translation>
        </message>
        <message>
            <source>{count:,} step(s)</source>
            <translation>{count:,} 步</translation>
        </message>
        <message>
            <source>{count:,} steps</source>
            <translation>{count:,} 步</translation>
        </message>
        <message>
            <source>{count:,} steps at once</source>
            <translation>一次预测 {count:,} 步</translation>
        </message>
        <message>
            <source>{count} ahead</source>
            <translation>{count} 步之后</translation>
        </message>
        <message>
            <source>{count} bits or more</source>
            <translation>{count} 比特及以上</translation>
        </message>
        <message>
            <source>{count} diverged</source>
            <translation>{count} 次发散</translation>
        </message>
        <message>
            <source>{count} of {all}</source>
            <translation>{count}/{all}</translation>
        </message>
        <message>
            <source>{count} run(s) diverged and stopped early. Lower the learning rate, or clip.</source>
            <translation>有 {count} 次运行发散并提前停止。请降低学习率，或使用梯度裁剪。</translation>
        </message>
        <message>
            <source>{count} scenes</source>
            <translation>{count} 个场景</translation>
        </message>
        <message>
            <source>{count} seed(s)</source>
            <translation>{count} 个随机种子</translation>
        </message>
        <message>
            <source>{count} step(s) ahead</source>
            <translation>{count} 步之后</translation>
        </message>
        <message>
            <source>{distance} up to</source>
            <translation>{distance}上限</translation>
        </message>
        <message>
            <source>{done} of {planned} races are done</source>
            <translation>已完成 {done} / {planned} 次对比训练</translation>
        </message>
        <message>
            <source>{entry}: originally {value}</source>
            <translation>{entry}：原为 {value}</translation>
        </message>
        <message>
            <source>{factor} per step; above 1/1000 all the way</source>
            <translation>每步 {factor}；全程高于 1/1000</translation>
        </message>
        <message>
            <source>{factor} per step; above 1/1000 for {count:,} of {all:,} steps</source>
            <translation>每步 {factor}；{all:,} 步中有 {count:,} 步高于 1/1000</translation>
        </message>
        <message>
            <source>{fact} needs state.view = "{view}".</source>
            <translation>{fact} 需要 state.view = "{view}"。</translation>
        </message>
        <message>
            <source>{fewest} to {most} seeds</source>
            <translation>{fewest} 到 {most} 个随机种子</translation>
        </message>
        <message>
            <source>{first} to {last}</source>
            <translation>{first} 至 {last}</translation>
        </message>
        <message>
            <source>{first}–{last} of {count:,}</source>
            <translation>{first}–{last} / {count:,}</translation>
        </message>
        <message>
            <source>{folder} cannot be written to.</source>
            <translation>无法写入 {folder}。</translation>
        </message>
        <message>
            <source>{gate}, clamped</source>
            <translation>{gate}（固定）</translation>
        </message>
        <message>
            <source>{input}, as one-hot vectors</source>
            <translation>{input}，独热向量</translation>
        </message>
        <message>
            <source>{layer}, through {name}</source>
            <translation>{layer}，经过 {name}</translation>
        </message>
        <message>
            <source>{layer}: health on {sequence}</source>
            <translation>{layer}：诊断（{sequence}）</translation>
        </message>
        <message>
            <source>{measure} ({over}): {scores}.</source>
            <translation>{measure}（{over}）：{scores}。</translation>
        </message>
        <message>
            <source>{model}, n {low}–{high}</source>
            <translation>{model}，n {low}–{high}</translation>
        </message>
        <message>
            <source>{model}: correlation with “{property}”</source>
            <translation>{model}：与“{property}”的相关系数</translation>
        </message>
        <message>
            <source>{model}: {bits} bits, perplexity {perplexity}</source>
            <translation>{model}：{bits} 比特，困惑度 {perplexity}</translation>
        </message>
        <message>
            <source>{name} activation</source>
            <translation>{name} 激活函数</translation>
        </message>
        <message>
            <source>{name} already exists. Replace it?</source>
            <translation>{name} 已存在。要替换吗？</translation>
        </message>
        <message>
            <source>{name} cannot be both text and label.</source>
            <translation>{name} 不能既是文本又是标签。</translation>
        </message>
        <message>
            <source>{name} cannot be read as an image.</source>
            <translation>无法将 {name} 读取为图片。</translation>
        </message>
        <message>
            <source>{name} cannot be the name of a file.</source>
            <translation>{name} 不能用作文件名。</translation>
        </message>
        <message>
            <source>{name} gates</source>
            <translation>{name} 门</translation>
        </message>
        <message>
            <source>{name} gives no prediction until you answer {count:,} question(s) about it.</source>
            <translation>回答关于 {name} 的 {count:,} 个问题之后，才会显示它的预测。</translation>
        </message>
        <message>
            <source>{name} has been moved or changed since a race read it. If the experiment does not include that data, the race may never resume.</source>
            <translation>{name} 在被读取之后已被移动或修改。如果实验文件不包含这份数据，训练可能再也无法继续。</translation>
        </message>
        <message>
            <source>{name} has been moved or changed since the race read it.</source>
            <translation>训练读取 {name} 之后，该文件已被移动或更改。</translation>
        </message>
        <message>
            <source>{name} has changed on disk since this window opened or saved it. Replacing it loses those changes.</source>
            <translation>自本窗口打开或保存以来，{name} 已在磁盘上被修改。替换它会丢失那些修改。</translation>
        </message>
        <message>
            <source>{name} holds another model than this one.</source>
            <translation>{name} 中是另一个模型。</translation>
        </message>
        <message>
            <source>{name} holds {count:,} sequences of {steps:,} steps.</source>
            <translation>{name} 中有 {count:,} 个序列，每个 {steps:,} 步。</translation>
        </message>
        <message>
            <source>{name} is kept under Races.</source>
            <translation>{name} 已保留在“对比训练”列表中。</translation>
        </message>
        <message>
            <source>{name} is missing or has changed, and the lesson holds no copy of it. Put the original file beside the lesson, and open the lesson again.</source>
            <translation>{name} 不存在或已更改，课程中也没有它的副本。请把原文件放在课程文件旁边，然后重新打开课程。</translation>
        </message>
        <message>
            <source>{name} is missing. A lesson travels with its folder of files.</source>
            <translation>找不到 {name}。课程要连同它的文件夹一起复制。</translation>
        </message>
        <message>
            <source>{name} is neither a built-in model nor a .safetensors file that lstmsim saved.</source>
            <translation>{name} 既不是内置模型，也不是 lstmsim 保存的 .safetensors 文件。</translation>
        </message>
        <message>
            <source>{name} is not one of this model's tokens.</source>
            <translation>{name}不在此模型的词表中。</translation>
        </message>
        <message>
            <source>{name} is not one of: {names}.</source>
            <translation>{name} 不是以下之一：{names}。</translation>
        </message>
        <message>
            <source>{name} is outside the lesson’s folder.</source>
            <translation>{name} 不在课程所在的文件夹中。</translation>
        </message>
        <message>
            <source>{name} is stored as {type}. Save the model before it is quantised.</source>
            <translation>{name} 以 {type} 格式存储。请保存量化之前的模型。</translation>
        </message>
        <message>
            <source>{name} looks like a table. How should it be read?</source>
            <translation>{name} 看起来是表格。要如何读取？</translation>
        </message>
        <message>
            <source>{name} must be a finite number.</source>
            <translation>{name}必须是有限的数。</translation>
        </message>
        <message>
            <source>{name} must be from {low:,} to {high:,}, not {value:,}.</source>
            <translation>{name}必须在 {low:,} 到 {high:,} 之间，不能是 {value:,}。</translation>
        </message>
        <message>
            <source>{name} must be one of {names}, not {value}.</source>
            <translation>{name}必须是 {names} 之一，不能是{value}。</translation>
        </message>
        <message>
            <source>{name} {before} before training and {after} after</source>
            <translation>{name} 训练前 {before}，训练后 {after}</translation>
        </message>
        <message>
            <source>{name}, unit {unit}</source>
            <translation>{name}，单元 {unit}</translation>
        </message>
        <message>
            <source>{name}: at its lowest {low} of the time, at its highest {high}.</source>
            <translation>{name}：{low} 的时间处于下限，{high} 处于上限。</translation>
        </message>
        <message>
            <source>{name}: the caption of scene {number} does not hold, so it was replaced. {claim}</source>
            <translation>{name}：场景 {number} 的说明不成立，已被替换。{claim}</translation>
        </message>
        <message>
            <source>{name}: {size} at {token}</source>
            <translation>{name}：在{token}处为 {size}</translation>
        </message>
        <message>
            <source>{now} · {minutes:.0f} min</source>
            <translation>{now} · {minutes:.0f} 分钟</translation>
        </message>
        <message>
            <source>{one} and {other} are of one kind. Open them one at a time.</source>
            <translation>{one} 和 {other} 是同一类文件。请逐个打开。</translation>
        </message>
        <message>
            <source>{option} needs --input.</source>
            <translation>{option} 需要与 --input 一起使用。</translation>
        </message>
        <message>
            <source>{option} needs --text or --input.</source>
            <translation>{option} 需要 --text 或 --input。</translation>
        </message>
        <message>
            <source>{path} is missing, or is not the file that this race learnt from. The race needs that file as it was. To train on other data, press Ctrl+T.</source>
            <translation>{path} 不存在，或者不是这次训练所用的文件。继续训练需要未经修改的原文件。要用其他数据训练，请按 Ctrl+T。</translation>
        </message>
        <message>
            <source>{path} is not a file in an existing folder.</source>
            <translation>{path} 不是现有文件夹中的文件。</translation>
        </message>
        <message>
            <source>{problem} Did you mean {name}?</source>
            <translation>{problem}是想写 {name} 吗？</translation>
        </message>
        <message>
            <source>{quantity} of unit {unit}</source>
            <translation>单元 {unit} 的{quantity}</translation>
        </message>
        <message>
            <source>{seeds}; solved means {goal} accuracy within {updates:,} updates</source>
            <translation>{seeds}；“学会”指在 {updates:,} 次更新内准确率达到 {goal}</translation>
        </message>
        <message>
            <source>{seeds}; {summary} of the runs that reach {goal} accuracy in {updates:,} updates</source>
            <translation>{seeds}；在 {updates:,} 次更新内准确率达到 {goal} 的那些运行的{summary}</translation>
        </message>
        <message>
            <source>{share} right</source>
            <translation>答对 {share}</translation>
        </message>
        <message>
            <source>{share} right on {part}</source>
            <translation>{part}上准确率 {share}</translation>
        </message>
        <message>
            <source>{shown} of {count:,} classes</source>
            <translation>{count:,} 个类别中的 {shown} 个</translation>
        </message>
        <message>
            <source>{sign} is not a digit. Write the number out, as in 100 or 0.5.</source>
            <translation>{sign}不是数字。请把数写成 100 或 0.5 这样的形式。</translation>
        </message>
        <message>
            <source>{sizes}.</source>
            <translation>{sizes}。</translation>
        </message>
        <message>
            <source>{speed:g} a second</source>
            <translation>每秒 {speed:g} 步</translation>
        </message>
        <message>
            <source>{start}: {count:,} characters, too many to edit. Typing replaces them.</source>
            <translation>{start}：共 {count:,} 个字符，过长，无法编辑。输入新内容会替换它们。</translation>
        </message>
        <message>
            <source>{summary} of {seeds}, after {updates:,} updates</source>
            <translation>{seeds}的{summary}，{updates:,} 次更新之后</translation>
        </message>
        <message>
            <source>{summary} of {seeds}, at the best checkpoint in {updates:,} updates</source>
            <translation>{seeds}的{summary}，取 {updates:,} 次更新内的最佳检查点</translation>
        </message>
        <message>
            <source>{summary} of {seeds}, each stopped once solved or at {updates:,} updates</source>
            <translation>{seeds}的{summary}，每次运行在学会时或 {updates:,} 次更新后停止</translation>
        </message>
        <message>
            <source>{text} at step {step} is not a finite number, and this model reads numbers.</source>
            <translation>第 {step} 步的 {text} 不是有限的数，而这个模型只读数值。</translation>
        </message>
        <message>
            <source>{text} could be one number or two. Add a first row that names the columns.</source>
            <translation>{text} 可能是一个数，也可能是两个。请在首行加上列名。</translation>
        </message>
        <message>
            <source>{text} is not a number, such as −0.5.</source>
            <translation>{text}不是数字。数字形如 −0.5。</translation>
        </message>
        <message>
            <source>{text} stands outside the brackets.</source>
            <translation>{text} 在方括号之外。</translation>
        </message>
        <message>
            <source>{tokens:,} tokens through this model need {needed:.1f} GB of memory, and the limit is {limit:.0f} GB. Use fewer tokens or a smaller model.</source>
            <translation>这个模型处理 {tokens:,} 个词元需要 {needed:.1f} GB 内存，上限是 {limit:.0f} GB。请减少词元，或换用更小的模型。</translation>
        </message>
        <message>
            <source>{token}, step {step}</source>
            <translation>{token}，第 {step} 步</translation>
        </message>
        <message>
            <source>{topic} cannot be {answer} here. Choose from: {options}.</source>
            <translation>这里的 {topic} 不能是 {answer}。可选：{options}。</translation>
        </message>
        <message>
            <source>{topic}={answer} (or: {others})</source>
            <translation>{topic}={answer}（或：{others}）</translation>
        </message>
        <message>
            <source>{units} units</source>
            <translation>{units} 个单元</translation>
        </message>
        <message>
            <source>{value:g} is not a token id of this model. They run from 0 to {last}.</source>
            <translation>{value:g} 不是这个模型的词元编号。编号范围是 0 到 {last}。</translation>
        </message>
        <message>
            <source>{value} in {count} of {all}</source>
            <translation>{value}，{all} 次中的 {count} 次</translation>
        </message>
        <message>
            <source>{warning} Press H for scaling.</source>
            <translation>{warning}按 H 设置缩放。</translation>
        </message>
        <message>
            <source>{what} ({where})</source>
            <translation>{what}（{where}）</translation>
        </message>
        <message>
            <source>{what}, clamped by What if</source>
            <translation>{what}，已被干预实验固定</translation>
        </message>
        <message>
            <source>{what}, its best match for “{property}”</source>
            <translation>{what}，与“{property}”最匹配</translation>
        </message>
        <message>
            <source>{what}, of the last {count}</source>
            <translation>{what}（最近 {count} 步）</translation>
        </message>
        <message>
            <source>{what}, on validation data</source>
            <translation>{what}，在验证数据上</translation>
        </message>
        <message>
            <source>{what}: {value}.</source>
            <translation>{what}：{value}。</translation>
        </message>
        <message>
            <source>{what}; dotted: never trained on</source>
            <translation>{what}；点线：从未训练过</translation>
        </message>
        <message>
            <source>{who} expects {said} ({share}).</source>
            <translation>{who}认为是{said}（{share}）。</translation>
        </message>
        <message>
            <source>{who} outputs {said} for the next step.</source>
            <translation>{who}对下一步的输出是 {said}。</translation>
        </message>
        <message>
            <source>{who} outputs {said}.</source>
            <translation>{who}输出 {said}。</translation>
        </message>
        <message>
            <source>½(y − ŷ)², summed</source>
            <translation>½(y − ŷ)²，求和</translation>
        </message>
        <message>
            <source>δ is the gradient of L by a sum, before its activation. The gradient by a state is the sum of the ways by which it arrives, which are listed before it.</source>
            <translation>δ 是 L 对激活之前的加权和的梯度。对某个状态的梯度等于各条路径传来的梯度之和，这些路径列在它的前面。</translation>
        </message>
        <message>
            <source>“hello”</source>
            <translation>“hello”</translation>
        </message>
        <message>
            <source>“unknown” ({share}) is never sampled</source>
            <translation>不会采样到“未知”（{share}）</translation>
        </message>
        <message>
            <source>← goes back a step</source>
            <translation>按 ← 回传一步</translation>
        </message>
        <message>
            <source>∂L/∂c (LSTM) or ∂L/∂h</source>
            <translation>∂L/∂c（LSTM）或 ∂L/∂h</translation>
        </message>
        <message>
            <source>∂L/∂logits</source>
            <translation>∂L/∂logit 值</translation>
        </message>
        <message>
            <source>∂L/∂sum</source>
            <translation>∂L/∂加权和</translation>
        </message>
        <message>
            <source>∂L/∂w has one term for each step</source>
            <translation>∂L/∂w 中每个时间步各占一项</translation>
        </message>
        <message>
            <source>−ln p(target)</source>
            <translation>−ln p(目标)</translation>
        </message>
    </context>
</TS>
